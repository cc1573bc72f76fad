format: 1
# Written by `bindsmith import`, checksum 7aad6433c2be8555
api: spirv
version: 1.6.7
doc: The SPIR-V instruction set.
license: MIT
origin: The grammars in KhronosGroup/SPIRV-Headers (MIT, The Khronos Group Inc.)

instruction_sets:
  Arm_ExperimentalMLOperations:
    version: '1'
    extends: SpirV
    imported_as: Arm.ExperimentalMLOperations.*
    haskell_prefix: Data.SpirV.Enum.Arm_ExperimentalMLOperations
    instructions:
      CALL:
        opcode: 0
        operands:
        - opcode: LiteralInteger
        - parameters: IdRef*
  Arm_MotionEngine_100:
    version: '100.1'
    extends: SpirV
    imported_as: Arm.MotionEngine.100
    haskell_prefix: Data.SpirV.Enum.Arm_MotionEngine_100
    instructions:
      MIN_SAD:
        opcode: 0
        operands:
        - kernel_sizes: IdRef
        - search_window_sizes: IdRef
        - input_strides: IdRef
        - window_strides: IdRef
        - window_offsets: IdRef
        - padding: IdRef
        - search_pattern: IdRef
        - input0: IdRef
        - input1: IdRef
      MIN_SAD_COST:
        opcode: 1
        operands:
        - kernel_sizes: IdRef
        - search_window_sizes: IdRef
        - input_strides: IdRef
        - window_strides: IdRef
        - window_offsets: IdRef
        - padding: IdRef
        - search_pattern: IdRef
        - input0: IdRef
        - input1: IdRef
      RAW_SAD:
        opcode: 2
        operands:
        - kernel_sizes: IdRef
        - search_window_sizes: IdRef
        - input_strides: IdRef
        - window_strides: IdRef
        - window_offsets: IdRef
        - padding: IdRef
        - input0: IdRef
        - input1: IdRef
  DebugInfo:
    version: '100.1'
    extends: SpirV
    imported_as: DebugInfo
    haskell_prefix: Data.SpirV.Enum.DebugInfo
    kinds:
      DebugInfoFlags:
        category: mask
        values:
          None: 0x0
          FlagIsProtected: 0x1
          FlagIsPrivate: 0x2
          FlagIsPublic: 0x3
          FlagIsLocal: 0x4
          FlagIsDefinition: 0x8
          FlagFwdDecl: 0x10
          FlagArtificial: 0x20
          FlagExplicit: 0x40
          FlagPrototyped: 0x80
          FlagObjectPointer: 0x100
          FlagStaticMember: 0x200
          FlagIndirectVariable: 0x400
          FlagLValueReference: 0x800
          FlagRValueReference: 0x1000
          FlagIsOptimized: 0x2000
      DebugBaseTypeAttributeEncoding:
        category: enum
        values:
          Unspecified: 0
          Address: 1
          Boolean: 2
          Float: 4
          Signed: 5
          SignedChar: 6
          Unsigned: 7
          UnsignedChar: 8
      DebugCompositeType:
        category: enum
        values: {Class: 0, Structure: 1, Union: 2}
      DebugTypeQualifier:
        category: enum
        values: {ConstType: 0, VolatileType: 1, RestrictType: 2}
      DebugOperation:
        category: enum
        values:
          Deref: 0
          Plus: 1
          Minus: 2
          PlusUconst:
            value: 3
            params:
            - literal_integer: LiteralInteger
          BitPiece:
            value: 4
            params:
            - literal_integer: LiteralInteger
            - literal_integer_2: LiteralInteger
          Swap: 5
          Xderef: 6
          StackValue: 7
          Constu:
            value: 8
            params:
            - literal_integer: LiteralInteger
    instructions:
      DebugInfoNone: {opcode: 0, section: globals}
      DebugCompilationUnit:
        opcode: 1
        section: globals
        operands:
        - source: IdRef
        - version: LiteralInteger
        - dwarf_version: LiteralInteger
      DebugTypeBasic:
        opcode: 2
        section: globals
        operands:
        - name: IdRef
        - size: IdRef
        - encoding: DebugBaseTypeAttributeEncoding
      DebugTypePointer:
        opcode: 3
        section: globals
        operands:
        - base_type: IdRef
        - storage_class: StorageClass
        - literal_flags: DebugInfoFlags
      DebugTypeQualifier:
        opcode: 4
        section: globals
        operands:
        - base_type: IdRef
        - type_qualifier: DebugTypeQualifier
      DebugTypeArray:
        opcode: 5
        section: globals
        operands:
        - base_type: IdRef
        - component_counts: IdRef*
      DebugTypeVector:
        opcode: 6
        section: globals
        operands:
        - base_type: IdRef
        - component_count: LiteralInteger
      DebugTypedef:
        opcode: 7
        section: globals
        operands:
        - name: IdRef
        - base_type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
      DebugTypeFunction:
        opcode: 8
        section: globals
        operands:
        - return_type: IdRef
        - paramter_types: IdRef*
      DebugTypeEnum:
        opcode: 9
        section: globals
        operands:
        - name: IdRef
        - underlying_type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - size: IdRef
        - flags: DebugInfoFlags
        - values: PairIdRefIdRef*
      DebugTypeComposite:
        opcode: 10
        section: globals
        operands:
        - name: IdRef
        - tag: DebugCompositeType
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - size: IdRef
        - flags: DebugInfoFlags
        - members: IdRef*
      DebugTypeMember:
        opcode: 11
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - offset: IdRef
        - size: IdRef
        - flags: DebugInfoFlags
        - value: IdRef?
      DebugTypeInheritance:
        opcode: 12
        section: globals
        operands:
        - child: IdRef
        - parent: IdRef
        - offset: IdRef
        - size: IdRef
        - flags: DebugInfoFlags
      DebugTypePtrToMember:
        opcode: 13
        section: globals
        operands:
        - member_type: IdRef
        - parent: IdRef
      DebugTypeTemplate:
        opcode: 14
        section: globals
        operands:
        - target: IdRef
        - parameters: IdRef*
      DebugTypeTemplateParameter:
        opcode: 15
        section: globals
        operands:
        - name: IdRef
        - actual_type: IdRef
        - value: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
      DebugTypeTemplateTemplateParameter:
        opcode: 16
        section: globals
        operands:
        - name: IdRef
        - template_name: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
      DebugTypeTemplateParameterPack:
        opcode: 17
        section: globals
        operands:
        - name: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - template_parameters: IdRef*
      DebugGlobalVariable:
        opcode: 18
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - linkage_name: IdRef
        - variable: IdRef
        - flags: DebugInfoFlags
        - static_member_declaration: IdRef?
      DebugFunctionDeclaration:
        opcode: 19
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - linkage_name: IdRef
        - flags: DebugInfoFlags
      DebugFunction:
        opcode: 20
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - linkage_name: IdRef
        - flags: DebugInfoFlags
        - scope_line: LiteralInteger
        - function: IdRef
        - declaration: IdRef?
      DebugLexicalBlock:
        opcode: 21
        section: globals
        operands:
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - name: IdRef?
      DebugLexicalBlockDiscriminator:
        opcode: 22
        section: globals
        operands:
        - scope: IdRef
        - discriminator: LiteralInteger
        - parent: IdRef
      DebugScope:
        opcode: 23
        operands:
        - scope: IdRef
        - inlined_at: IdRef?
      DebugNoScope: 24
      DebugInlinedAt:
        opcode: 25
        section: globals
        operands:
        - line: LiteralInteger
        - scope: IdRef
        - inlined: IdRef?
      DebugLocalVariable:
        opcode: 26
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - arg_number: LiteralInteger?
      DebugInlinedVariable:
        opcode: 27
        section: globals
        operands:
        - variable: IdRef
        - inlined: IdRef
      DebugDeclare:
        opcode: 28
        operands:
        - local_variable: IdRef
        - variable: IdRef
        - expression: IdRef
      DebugValue:
        opcode: 29
        operands:
        - value: IdRef
        - expression: IdRef
        - indexes: IdRef*
      DebugOperation:
        opcode: 30
        section: globals
        operands:
        - op_code: DebugOperation
        - literal_integers: LiteralInteger*
      DebugExpression:
        opcode: 31
        section: globals
        operands:
        - id_refs: IdRef*
      DebugMacroDef:
        opcode: 32
        section: globals
        operands:
        - source: IdRef
        - line: LiteralInteger
        - name: IdRef
        - value: IdRef?
      DebugMacroUndef:
        opcode: 33
        section: globals
        operands:
        - source: IdRef
        - line: LiteralInteger
        - macro: IdRef
  GLSL_std_450:
    version: '100.2'
    extends: SpirV
    imported_as: GLSL.std.450
    haskell_prefix: Data.SpirV.Enum.GLSL_std_450
    instructions:
      Round:
        opcode: 1
        operands:
        - x: IdRef
      RoundEven:
        opcode: 2
        operands:
        - x: IdRef
      Trunc:
        opcode: 3
        operands:
        - x: IdRef
      FAbs:
        opcode: 4
        operands:
        - x: IdRef
      SAbs:
        opcode: 5
        operands:
        - x: IdRef
      FSign:
        opcode: 6
        operands:
        - x: IdRef
      SSign:
        opcode: 7
        operands:
        - x: IdRef
      Floor:
        opcode: 8
        operands:
        - x: IdRef
      Ceil:
        opcode: 9
        operands:
        - x: IdRef
      Fract:
        opcode: 10
        operands:
        - x: IdRef
      Radians:
        opcode: 11
        operands:
        - degrees: IdRef
      Degrees:
        opcode: 12
        operands:
        - radians: IdRef
      Sin:
        opcode: 13
        operands:
        - x: IdRef
      Cos:
        opcode: 14
        operands:
        - x: IdRef
      Tan:
        opcode: 15
        operands:
        - x: IdRef
      Asin:
        opcode: 16
        operands:
        - x: IdRef
      Acos:
        opcode: 17
        operands:
        - x: IdRef
      Atan:
        opcode: 18
        operands:
        - y_over_x: IdRef
      Sinh:
        opcode: 19
        operands:
        - x: IdRef
      Cosh:
        opcode: 20
        operands:
        - x: IdRef
      Tanh:
        opcode: 21
        operands:
        - x: IdRef
      Asinh:
        opcode: 22
        operands:
        - x: IdRef
      Acosh:
        opcode: 23
        operands:
        - x: IdRef
      Atanh:
        opcode: 24
        operands:
        - x: IdRef
      Atan2:
        opcode: 25
        operands:
        - y: IdRef
        - x: IdRef
      Pow:
        opcode: 26
        operands:
        - x: IdRef
        - y: IdRef
      Exp:
        opcode: 27
        operands:
        - x: IdRef
      Log:
        opcode: 28
        operands:
        - x: IdRef
      Exp2:
        opcode: 29
        operands:
        - x: IdRef
      Log2:
        opcode: 30
        operands:
        - x: IdRef
      Sqrt:
        opcode: 31
        operands:
        - x: IdRef
      InverseSqrt:
        opcode: 32
        operands:
        - x: IdRef
      Determinant:
        opcode: 33
        operands:
        - x: IdRef
      MatrixInverse:
        opcode: 34
        operands:
        - x: IdRef
      Modf:
        opcode: 35
        operands:
        - x: IdRef
        - i: IdRef
      ModfStruct:
        opcode: 36
        operands:
        - x: IdRef
      FMin:
        opcode: 37
        operands:
        - x: IdRef
        - y: IdRef
      UMin:
        opcode: 38
        operands:
        - x: IdRef
        - y: IdRef
      SMin:
        opcode: 39
        operands:
        - x: IdRef
        - y: IdRef
      FMax:
        opcode: 40
        operands:
        - x: IdRef
        - y: IdRef
      UMax:
        opcode: 41
        operands:
        - x: IdRef
        - y: IdRef
      SMax:
        opcode: 42
        operands:
        - x: IdRef
        - y: IdRef
      FClamp:
        opcode: 43
        operands:
        - x: IdRef
        - min_val: IdRef
        - max_val: IdRef
      UClamp:
        opcode: 44
        operands:
        - x: IdRef
        - min_val: IdRef
        - max_val: IdRef
      SClamp:
        opcode: 45
        operands:
        - x: IdRef
        - min_val: IdRef
        - max_val: IdRef
      FMix:
        opcode: 46
        operands:
        - x: IdRef
        - y: IdRef
        - a: IdRef
      IMix:
        opcode: 47
        operands:
        - x: IdRef
        - y: IdRef
        - a: IdRef
      Step:
        opcode: 48
        operands:
        - edge: IdRef
        - x: IdRef
      SmoothStep:
        opcode: 49
        operands:
        - edge0: IdRef
        - edge1: IdRef
        - x: IdRef
      Fma:
        opcode: 50
        operands:
        - a: IdRef
        - b: IdRef
        - c: IdRef
      Frexp:
        opcode: 51
        operands:
        - x: IdRef
        - exp: IdRef
      FrexpStruct:
        opcode: 52
        operands:
        - x: IdRef
      Ldexp:
        opcode: 53
        operands:
        - x: IdRef
        - exp: IdRef
      PackSnorm4x8:
        opcode: 54
        operands:
        - v: IdRef
      PackUnorm4x8:
        opcode: 55
        operands:
        - v: IdRef
      PackSnorm2x16:
        opcode: 56
        operands:
        - v: IdRef
      PackUnorm2x16:
        opcode: 57
        operands:
        - v: IdRef
      PackHalf2x16:
        opcode: 58
        operands:
        - v: IdRef
      PackDouble2x32:
        opcode: 59
        capabilities: [Float64]
        operands:
        - v: IdRef
      UnpackSnorm2x16:
        opcode: 60
        operands:
        - p: IdRef
      UnpackUnorm2x16:
        opcode: 61
        operands:
        - p: IdRef
      UnpackHalf2x16:
        opcode: 62
        operands:
        - v: IdRef
      UnpackSnorm4x8:
        opcode: 63
        operands:
        - p: IdRef
      UnpackUnorm4x8:
        opcode: 64
        operands:
        - p: IdRef
      UnpackDouble2x32:
        opcode: 65
        capabilities: [Float64]
        operands:
        - v: IdRef
      Length:
        opcode: 66
        operands:
        - x: IdRef
      Distance:
        opcode: 67
        operands:
        - p0: IdRef
        - p1: IdRef
      Cross:
        opcode: 68
        operands:
        - x: IdRef
        - y: IdRef
      Normalize:
        opcode: 69
        operands:
        - x: IdRef
      FaceForward:
        opcode: 70
        operands:
        - n: IdRef
        - i: IdRef
        - nref: IdRef
      Reflect:
        opcode: 71
        operands:
        - i: IdRef
        - n: IdRef
      Refract:
        opcode: 72
        operands:
        - i: IdRef
        - n: IdRef
        - eta: IdRef
      FindILsb:
        opcode: 73
        operands:
        - value: IdRef
      FindSMsb:
        opcode: 74
        operands:
        - value: IdRef
      FindUMsb:
        opcode: 75
        operands:
        - value: IdRef
      InterpolateAtCentroid:
        opcode: 76
        capabilities: [InterpolationFunction]
        operands:
        - interpolant: IdRef
      InterpolateAtSample:
        opcode: 77
        capabilities: [InterpolationFunction]
        operands:
        - interpolant: IdRef
        - sample: IdRef
      InterpolateAtOffset:
        opcode: 78
        capabilities: [InterpolationFunction]
        operands:
        - interpolant: IdRef
        - offset: IdRef
      NMin:
        opcode: 79
        operands:
        - x: IdRef
        - y: IdRef
      NMax:
        opcode: 80
        operands:
        - x: IdRef
        - y: IdRef
      NClamp:
        opcode: 81
        operands:
        - x: IdRef
        - min_val: IdRef
        - max_val: IdRef
  NonSemantic_ClspvReflection:
    version: '7'
    extends: SpirV
    imported_as: NonSemantic.ClspvReflection.*
    haskell_prefix: Data.SpirV.Enum.NonSemantic_ClspvReflection
    kinds:
      KernelPropertyFlags:
        category: mask
        values: {None: 0x0, MayUsePrintf: 0x1}
    instructions:
      Kernel:
        opcode: 1
        operands:
        - kernel: IdRef
        - name: IdRef
        - num_arguments: IdRef?
        - flags: IdRef?
        - attributes: IdRef?
      ArgumentInfo:
        opcode: 2
        operands:
        - name: IdRef
        - type_name: IdRef?
        - address_qualifier: IdRef?
        - access_qualifier: IdRef?
        - type_qualifier: IdRef?
      ArgumentStorageBuffer:
        opcode: 3
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - arg_info: IdRef?
      ArgumentUniform:
        opcode: 4
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - arg_info: IdRef?
      ArgumentPodStorageBuffer:
        opcode: 5
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - offset: IdRef
        - size: IdRef
        - arg_info: IdRef?
      ArgumentPodUniform:
        opcode: 6
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - offset: IdRef
        - size: IdRef
        - arg_info: IdRef?
      ArgumentPodPushConstant:
        opcode: 7
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - offset: IdRef
        - size: IdRef
        - arg_info: IdRef?
      ArgumentSampledImage:
        opcode: 8
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - arg_info: IdRef?
      ArgumentStorageImage:
        opcode: 9
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - arg_info: IdRef?
      ArgumentSampler:
        opcode: 10
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - arg_info: IdRef?
      ArgumentWorkgroup:
        opcode: 11
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - spec_id: IdRef
        - elem_size: IdRef
        - arg_info: IdRef?
      SpecConstantWorkgroupSize:
        opcode: 12
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      SpecConstantGlobalOffset:
        opcode: 13
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      SpecConstantWorkDim:
        opcode: 14
        operands:
        - dim: IdRef
      PushConstantGlobalOffset:
        opcode: 15
        operands:
        - offset: IdRef
        - size: IdRef
      PushConstantEnqueuedLocalSize:
        opcode: 16
        operands:
        - offset: IdRef
        - size: IdRef
      PushConstantGlobalSize:
        opcode: 17
        operands:
        - offset: IdRef
        - size: IdRef
      PushConstantRegionOffset:
        opcode: 18
        operands:
        - offset: IdRef
        - size: IdRef
      PushConstantNumWorkgroups:
        opcode: 19
        operands:
        - offset: IdRef
        - size: IdRef
      PushConstantRegionGroupOffset:
        opcode: 20
        operands:
        - offset: IdRef
        - size: IdRef
      ConstantDataStorageBuffer:
        opcode: 21
        operands:
        - descriptor_set: IdRef
        - binding: IdRef
        - data: IdRef
      ConstantDataUniform:
        opcode: 22
        operands:
        - descriptor_set: IdRef
        - binding: IdRef
        - data: IdRef
      LiteralSampler:
        opcode: 23
        operands:
        - descriptor_set: IdRef
        - binding: IdRef
        - mask: IdRef
      PropertyRequiredWorkgroupSize:
        opcode: 24
        operands:
        - kernel: IdRef
        - x: IdRef
        - y: IdRef
        - z: IdRef
      SpecConstantSubgroupMaxSize:
        opcode: 25
        operands:
        - size: IdRef
      ArgumentPointerPushConstant:
        opcode: 26
        operands:
        - kernel: IdRef
        - ordinal: IdRef
        - offset: IdRef
        - size: IdRef
        - arg_info: IdRef?
      ArgumentPointerUniform:
        opcode: 27
        operands:
        - kernel: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - offset: IdRef
        - size: IdRef
        - arg_info: IdRef?
      ProgramScopeVariablesStorageBuffer:
        opcode: 28
        operands:
        - descriptor_set: IdRef
        - binding: IdRef
        - data: IdRef
      ProgramScopeVariablePointerRelocation:
        opcode: 29
        operands:
        - object_offset: IdRef
        - pointer_offset: IdRef
        - pointer_size: IdRef
      ImageArgumentInfoChannelOrderPushConstant:
        opcode: 30
        operands:
        - kernel: IdRef
        - ordinal: IdRef
        - offset: IdRef
        - size: IdRef
      ImageArgumentInfoChannelDataTypePushConstant:
        opcode: 31
        operands:
        - kernel: IdRef
        - ordinal: IdRef
        - offset: IdRef
        - size: IdRef
      ImageArgumentInfoChannelOrderUniform:
        opcode: 32
        operands:
        - kernel: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - offset: IdRef
        - size: IdRef
      ImageArgumentInfoChannelDataTypeUniform:
        opcode: 33
        operands:
        - kernel: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - offset: IdRef
        - size: IdRef
      ArgumentStorageTexelBuffer:
        opcode: 34
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - arg_info: IdRef?
      ArgumentUniformTexelBuffer:
        opcode: 35
        operands:
        - decl: IdRef
        - ordinal: IdRef
        - descriptor_set: IdRef
        - binding: IdRef
        - arg_info: IdRef?
      ConstantDataPointerPushConstant:
        opcode: 36
        operands:
        - offset: IdRef
        - size: IdRef
        - data: IdRef
      ProgramScopeVariablePointerPushConstant:
        opcode: 37
        operands:
        - offset: IdRef
        - size: IdRef
        - data: IdRef
      PrintfInfo:
        opcode: 38
        operands:
        - printf_id: IdRef
        - format_string: IdRef
        - argument_sizes: IdRef*
      PrintfBufferStorageBuffer:
        opcode: 39
        operands:
        - descriptor_set: IdRef
        - binding: IdRef
        - buffer_size: IdRef
      PrintfBufferPointerPushConstant:
        opcode: 40
        operands:
        - offset: IdRef
        - size: IdRef
        - buffer_size: IdRef
      NormalizedSamplerMaskPushConstant:
        opcode: 41
        operands:
        - kernel: IdRef
        - ordinal: IdRef
        - offset: IdRef
        - size: IdRef
      WorkgroupVariableSize:
        opcode: 42
        operands:
        - variable: IdRef
        - size: IdRef
  NonSemantic_DebugBreak:
    version: '1'
    extends: SpirV
    imported_as: NonSemantic.DebugBreak
    haskell_prefix: Data.SpirV.Enum.NonSemantic_DebugBreak
    instructions: {DebugBreak: 1}
  NonSemantic_DebugPrintf:
    version: '1'
    extends: SpirV
    imported_as: NonSemantic.DebugPrintf
    haskell_prefix: Data.SpirV.Enum.NonSemantic_DebugPrintf
    instructions:
      DebugPrintf:
        opcode: 1
        operands:
        - format: IdRef
        - id_ref: IdRef*
  NonSemantic_Graph_DebugInfo:
    version: '1'
    extends: SpirV
    imported_as: NonSemantic.Graph.DebugInfo.*
    haskell_prefix: Data.SpirV.Enum.NonSemantic_Graph_DebugInfo
    instructions:
      DebugGraph:
        opcode: 1
        operands:
        - graph: IdRef
        - name: IdRef
      DebugOperation:
        opcode: 2
        operands:
        - debug_graph: IdRef
        - name: IdRef
        - instructions: IdRef*
      DebugTensor:
        opcode: 3
        operands:
        - tensor: IdRef
        - name: IdRef
        - index: IdRef?
  NonSemantic_Shader_DebugInfo:
    version: '101.1'
    extends: SpirV
    imported_as: NonSemantic.Shader.DebugInfo.*
    haskell_prefix: Data.SpirV.Enum.NonSemantic_Shader_DebugInfo
    kinds:
      DebugInfoFlags:
        category: mask
        values:
          None: 0x0
          FlagIsProtected: 0x1
          FlagIsPrivate: 0x2
          FlagIsPublic: 0x3
          FlagIsLocal: 0x4
          FlagIsDefinition: 0x8
          FlagFwdDecl: 0x10
          FlagArtificial: 0x20
          FlagExplicit: 0x40
          FlagPrototyped: 0x80
          FlagObjectPointer: 0x100
          FlagStaticMember: 0x200
          FlagIndirectVariable: 0x400
          FlagLValueReference: 0x800
          FlagRValueReference: 0x1000
          FlagIsOptimized: 0x2000
          FlagIsEnumClass: 0x4000
          FlagTypePassByValue: 0x8000
          FlagTypePassByReference: 0x10000
          FlagUnknownPhysicalLayout: 0x20000
      BuildIdentifierFlags:
        category: mask
        values: {IdentifierPossibleDuplicates: 0x1}
      DebugBaseTypeAttributeEncoding:
        category: enum
        values:
          Unspecified: 0
          Address: 1
          Boolean: 2
          Float: 3
          Signed: 4
          SignedChar: 5
          Unsigned: 6
          UnsignedChar: 7
      DebugCompositeType:
        category: enum
        values: {Class: 0, Structure: 1, Union: 2}
      DebugTypeQualifier:
        category: enum
        values: {ConstType: 0, VolatileType: 1, RestrictType: 2, AtomicType: 3}
      DebugOperation:
        category: enum
        values:
          Deref: 0
          Plus: 1
          Minus: 2
          PlusUconst:
            value: 3
            params:
            - id_ref: IdRef
          BitPiece:
            value: 4
            params:
            - id_ref: IdRef
            - id_ref_2: IdRef
          Swap: 5
          Xderef: 6
          StackValue: 7
          Constu:
            value: 8
            params:
            - id_ref: IdRef
          Fragment:
            value: 9
            params:
            - id_ref: IdRef
            - id_ref_2: IdRef
      DebugImportedEntity:
        category: enum
        values: {ImportedModule: 0, ImportedDeclaration: 1}
    instructions:
      DebugInfoNone: {opcode: 0, section: globals}
      DebugCompilationUnit:
        opcode: 1
        section: globals
        operands:
        - version: IdRef
        - dwarf_version: IdRef
        - source: IdRef
        - language: IdRef
      DebugTypeBasic:
        opcode: 2
        section: globals
        operands:
        - name: IdRef
        - size: IdRef
        - encoding: IdRef
        - flags: IdRef
        - fp_encoding: IdRef?
      DebugTypePointer:
        opcode: 3
        section: globals
        operands:
        - base_type: IdRef
        - storage_class: IdRef
        - flags: IdRef
      DebugTypeQualifier:
        opcode: 4
        section: globals
        operands:
        - base_type: IdRef
        - type_qualifier: IdRef
      DebugTypeArray:
        opcode: 5
        section: globals
        operands:
        - base_type: IdRef
        - component_counts: IdRef*
      DebugTypeVector:
        opcode: 6
        section: globals
        operands:
        - base_type: IdRef
        - component_count: IdRef
      DebugTypedef:
        opcode: 7
        section: globals
        operands:
        - name: IdRef
        - base_type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
      DebugTypeFunction:
        opcode: 8
        section: globals
        operands:
        - flags: IdRef
        - return_type: IdRef
        - parameter_types: IdRef*
      DebugTypeEnum:
        opcode: 9
        section: globals
        operands:
        - name: IdRef
        - underlying_type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - size: IdRef
        - flags: IdRef
        - values: PairIdRefIdRef*
      DebugTypeComposite:
        opcode: 10
        section: globals
        operands:
        - name: IdRef
        - tag: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - linkage_name: IdRef
        - size: IdRef
        - flags: IdRef
        - members: IdRef*
      DebugTypeMember:
        opcode: 11
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - offset: IdRef
        - size: IdRef
        - flags: IdRef
        - value: IdRef?
      DebugTypeInheritance:
        opcode: 12
        section: globals
        operands:
        - parent: IdRef
        - offset: IdRef
        - size: IdRef
        - flags: IdRef
      DebugTypePtrToMember:
        opcode: 13
        section: globals
        operands:
        - member_type: IdRef
        - parent: IdRef
      DebugTypeTemplate:
        opcode: 14
        section: globals
        operands:
        - target: IdRef
        - parameters: IdRef*
      DebugTypeTemplateParameter:
        opcode: 15
        section: globals
        operands:
        - name: IdRef
        - actual_type: IdRef
        - value: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
      DebugTypeTemplateTemplateParameter:
        opcode: 16
        section: globals
        operands:
        - name: IdRef
        - template_name: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
      DebugTypeTemplateParameterPack:
        opcode: 17
        section: globals
        operands:
        - name: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - template_parameters: IdRef*
      DebugGlobalVariable:
        opcode: 18
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - linkage_name: IdRef
        - variable: IdRef
        - flags: IdRef
        - static_member_declaration: IdRef?
      DebugFunctionDeclaration:
        opcode: 19
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - linkage_name: IdRef
        - flags: IdRef
      DebugFunction:
        opcode: 20
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - linkage_name: IdRef
        - flags: IdRef
        - scope_line: IdRef
        - declaration: IdRef?
      DebugLexicalBlock:
        opcode: 21
        section: globals
        operands:
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - name: IdRef?
      DebugLexicalBlockDiscriminator:
        opcode: 22
        section: globals
        operands:
        - source: IdRef
        - discriminator: IdRef
        - parent: IdRef
      DebugScope:
        opcode: 23
        operands:
        - scope: IdRef
        - inlined_at: IdRef?
      DebugNoScope: 24
      DebugInlinedAt:
        opcode: 25
        section: globals
        operands:
        - line: IdRef
        - scope: IdRef
        - inlined: IdRef?
      DebugLocalVariable:
        opcode: 26
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - flags: IdRef
        - arg_number: IdRef?
      DebugInlinedVariable:
        opcode: 27
        section: globals
        operands:
        - variable: IdRef
        - inlined: IdRef
      DebugDeclare:
        opcode: 28
        operands:
        - local_variable: IdRef
        - variable: IdRef
        - expression: IdRef
        - indexes: IdRef*
      DebugValue:
        opcode: 29
        operands:
        - local_variable: IdRef
        - value: IdRef
        - expression: IdRef
        - indexes: IdRef*
      DebugOperation:
        opcode: 30
        section: globals
        operands:
        - op_code: IdRef
        - id_refs: IdRef*
      DebugExpression:
        opcode: 31
        section: globals
        operands:
        - id_refs: IdRef*
      DebugMacroDef:
        opcode: 32
        section: globals
        operands:
        - source: IdRef
        - line: IdRef
        - name: IdRef
        - value: IdRef?
      DebugMacroUndef:
        opcode: 33
        section: globals
        operands:
        - source: IdRef
        - line: IdRef
        - macro: IdRef
      DebugImportedEntity:
        opcode: 34
        section: globals
        operands:
        - name: IdRef
        - tag: IdRef
        - source: IdRef
        - entity: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
      DebugSource:
        opcode: 35
        section: globals
        operands:
        - file: IdRef
        - text: IdRef?
      DebugFunctionDefinition:
        opcode: 101
        operands:
        - function: IdRef
        - definition: IdRef
      DebugSourceContinued:
        opcode: 102
        section: globals
        operands:
        - text: IdRef
      DebugLine:
        opcode: 103
        operands:
        - source: IdRef
        - line_start: IdRef
        - line_end: IdRef
        - column_start: IdRef
        - column_end: IdRef
      DebugNoLine: 104
      DebugBuildIdentifier:
        opcode: 105
        section: globals
        operands:
        - identifier: IdRef
        - flags: IdRef
      DebugStoragePath:
        opcode: 106
        section: globals
        operands:
        - path: IdRef
      DebugEntryPoint:
        opcode: 107
        section: globals
        operands:
        - entry_point: IdRef
        - compilation_unit: IdRef
        - compiler_signature: IdRef
        - command_line_arguments: IdRef
      DebugTypeMatrix:
        opcode: 108
        section: globals
        operands:
        - vector_type: IdRef
        - vector_count: IdRef
        - column_major: IdRef
      DebugTypeVectorIdEXT:
        opcode: 109
        section: globals
        operands:
        - component_type: IdRef
        - component_count: IdRef
      DebugTypeCooperativeMatrixKHR:
        opcode: 110
        section: globals
        operands:
        - component_type: IdRef
        - scope: IdRef
        - rows: IdRef
        - columns: IdRef
        - use: IdRef
  NonSemantic_Shader_DebugInfo_100:
    version: '100.6'
    extends: SpirV
    imported_as: NonSemantic.Shader.DebugInfo.100
    haskell_prefix: Data.SpirV.Enum.NonSemantic_Shader_DebugInfo_100
    kinds:
      DebugInfoFlags:
        category: mask
        values:
          None: 0x0
          FlagIsProtected: 0x1
          FlagIsPrivate: 0x2
          FlagIsPublic: 0x3
          FlagIsLocal: 0x4
          FlagIsDefinition: 0x8
          FlagFwdDecl: 0x10
          FlagArtificial: 0x20
          FlagExplicit: 0x40
          FlagPrototyped: 0x80
          FlagObjectPointer: 0x100
          FlagStaticMember: 0x200
          FlagIndirectVariable: 0x400
          FlagLValueReference: 0x800
          FlagRValueReference: 0x1000
          FlagIsOptimized: 0x2000
          FlagIsEnumClass: 0x4000
          FlagTypePassByValue: 0x8000
          FlagTypePassByReference: 0x10000
          FlagUnknownPhysicalLayout: 0x20000
      BuildIdentifierFlags:
        category: mask
        values: {IdentifierPossibleDuplicates: 0x1}
      DebugBaseTypeAttributeEncoding:
        category: enum
        values:
          Unspecified: 0
          Address: 1
          Boolean: 2
          Float: 3
          Signed: 4
          SignedChar: 5
          Unsigned: 6
          UnsignedChar: 7
      DebugCompositeType:
        category: enum
        values: {Class: 0, Structure: 1, Union: 2}
      DebugTypeQualifier:
        category: enum
        values: {ConstType: 0, VolatileType: 1, RestrictType: 2, AtomicType: 3}
      DebugOperation:
        category: enum
        values:
          Deref: 0
          Plus: 1
          Minus: 2
          PlusUconst:
            value: 3
            params:
            - id_ref: IdRef
          BitPiece:
            value: 4
            params:
            - id_ref: IdRef
            - id_ref_2: IdRef
          Swap: 5
          Xderef: 6
          StackValue: 7
          Constu:
            value: 8
            params:
            - id_ref: IdRef
          Fragment:
            value: 9
            params:
            - id_ref: IdRef
            - id_ref_2: IdRef
      DebugImportedEntity:
        category: enum
        values: {ImportedModule: 0, ImportedDeclaration: 1}
    instructions:
      DebugInfoNone: {opcode: 0, section: globals}
      DebugCompilationUnit:
        opcode: 1
        section: globals
        operands:
        - version: IdRef
        - dwarf_version: IdRef
        - source: IdRef
        - language: IdRef
      DebugTypeBasic:
        opcode: 2
        section: globals
        operands:
        - name: IdRef
        - size: IdRef
        - encoding: IdRef
        - flags: IdRef
      DebugTypePointer:
        opcode: 3
        section: globals
        operands:
        - base_type: IdRef
        - storage_class: IdRef
        - flags: IdRef
      DebugTypeQualifier:
        opcode: 4
        section: globals
        operands:
        - base_type: IdRef
        - type_qualifier: IdRef
      DebugTypeArray:
        opcode: 5
        section: globals
        operands:
        - base_type: IdRef
        - component_counts: IdRef*
      DebugTypeVector:
        opcode: 6
        section: globals
        operands:
        - base_type: IdRef
        - component_count: IdRef
      DebugTypedef:
        opcode: 7
        section: globals
        operands:
        - name: IdRef
        - base_type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
      DebugTypeFunction:
        opcode: 8
        section: globals
        operands:
        - flags: IdRef
        - return_type: IdRef
        - parameter_types: IdRef*
      DebugTypeEnum:
        opcode: 9
        section: globals
        operands:
        - name: IdRef
        - underlying_type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - size: IdRef
        - flags: IdRef
        - values: PairIdRefIdRef*
      DebugTypeComposite:
        opcode: 10
        section: globals
        operands:
        - name: IdRef
        - tag: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - linkage_name: IdRef
        - size: IdRef
        - flags: IdRef
        - members: IdRef*
      DebugTypeMember:
        opcode: 11
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - offset: IdRef
        - size: IdRef
        - flags: IdRef
        - value: IdRef?
      DebugTypeInheritance:
        opcode: 12
        section: globals
        operands:
        - parent: IdRef
        - offset: IdRef
        - size: IdRef
        - flags: IdRef
      DebugTypePtrToMember:
        opcode: 13
        section: globals
        operands:
        - member_type: IdRef
        - parent: IdRef
      DebugTypeTemplate:
        opcode: 14
        section: globals
        operands:
        - target: IdRef
        - parameters: IdRef*
      DebugTypeTemplateParameter:
        opcode: 15
        section: globals
        operands:
        - name: IdRef
        - actual_type: IdRef
        - value: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
      DebugTypeTemplateTemplateParameter:
        opcode: 16
        section: globals
        operands:
        - name: IdRef
        - template_name: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
      DebugTypeTemplateParameterPack:
        opcode: 17
        section: globals
        operands:
        - name: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - template_parameters: IdRef*
      DebugGlobalVariable:
        opcode: 18
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - linkage_name: IdRef
        - variable: IdRef
        - flags: IdRef
        - static_member_declaration: IdRef?
      DebugFunctionDeclaration:
        opcode: 19
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - linkage_name: IdRef
        - flags: IdRef
      DebugFunction:
        opcode: 20
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - linkage_name: IdRef
        - flags: IdRef
        - scope_line: IdRef
        - declaration: IdRef?
      DebugLexicalBlock:
        opcode: 21
        section: globals
        operands:
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - name: IdRef?
      DebugLexicalBlockDiscriminator:
        opcode: 22
        section: globals
        operands:
        - source: IdRef
        - discriminator: IdRef
        - parent: IdRef
      DebugScope:
        opcode: 23
        operands:
        - scope: IdRef
        - inlined_at: IdRef?
      DebugNoScope: 24
      DebugInlinedAt:
        opcode: 25
        section: globals
        operands:
        - line: IdRef
        - scope: IdRef
        - inlined: IdRef?
      DebugLocalVariable:
        opcode: 26
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
        - flags: IdRef
        - arg_number: IdRef?
      DebugInlinedVariable:
        opcode: 27
        section: globals
        operands:
        - variable: IdRef
        - inlined: IdRef
      DebugDeclare:
        opcode: 28
        operands:
        - local_variable: IdRef
        - variable: IdRef
        - expression: IdRef
        - indexes: IdRef*
      DebugValue:
        opcode: 29
        operands:
        - local_variable: IdRef
        - value: IdRef
        - expression: IdRef
        - indexes: IdRef*
      DebugOperation:
        opcode: 30
        section: globals
        operands:
        - op_code: IdRef
        - id_refs: IdRef*
      DebugExpression:
        opcode: 31
        section: globals
        operands:
        - id_refs: IdRef*
      DebugMacroDef:
        opcode: 32
        section: globals
        operands:
        - source: IdRef
        - line: IdRef
        - name: IdRef
        - value: IdRef?
      DebugMacroUndef:
        opcode: 33
        section: globals
        operands:
        - source: IdRef
        - line: IdRef
        - macro: IdRef
      DebugImportedEntity:
        opcode: 34
        section: globals
        operands:
        - name: IdRef
        - tag: IdRef
        - source: IdRef
        - entity: IdRef
        - line: IdRef
        - column: IdRef
        - parent: IdRef
      DebugSource:
        opcode: 35
        section: globals
        operands:
        - file: IdRef
        - text: IdRef?
      DebugFunctionDefinition:
        opcode: 101
        operands:
        - function: IdRef
        - definition: IdRef
      DebugSourceContinued:
        opcode: 102
        section: globals
        operands:
        - text: IdRef
      DebugLine:
        opcode: 103
        operands:
        - source: IdRef
        - line_start: IdRef
        - line_end: IdRef
        - column_start: IdRef
        - column_end: IdRef
      DebugNoLine: 104
      DebugBuildIdentifier:
        opcode: 105
        section: globals
        operands:
        - identifier: IdRef
        - flags: IdRef
      DebugStoragePath:
        opcode: 106
        section: globals
        operands:
        - path: IdRef
      DebugEntryPoint:
        opcode: 107
        section: globals
        operands:
        - entry_point: IdRef
        - compilation_unit: IdRef
        - compiler_signature: IdRef
        - command_line_arguments: IdRef
      DebugTypeMatrix:
        opcode: 108
        section: globals
        operands:
        - vector_type: IdRef
        - vector_count: IdRef
        - column_major: IdRef
  NonSemantic_VkspReflection:
    version: '4'
    extends: SpirV
    imported_as: NonSemantic.VkspReflection.*
    haskell_prefix: Data.SpirV.Enum.NonSemantic_VkspReflection
    instructions:
      Configuration:
        opcode: 1
        operands:
        - enabled_extension_names: IdRef
        - specialization_info_data_size: IdRef
        - specialization_info_data: IdRef
        - shader_name: IdRef
        - entry_point: IdRef
        - group_count_x: IdRef
        - group_count_y: IdRef
        - group_count_z: IdRef
        - dispatch_id: IdRef
      StartCounter:
        opcode: 2
        operands:
        - name: IdRef
      StopCounter:
        opcode: 3
        operands:
        - counter: IdRef
      PushConstants:
        opcode: 4
        operands:
        - offset: IdRef
        - size: IdRef
        - p_values: IdRef
        - stage_flags: IdRef
      SpecializationMapEntry:
        opcode: 5
        operands:
        - constant_id: IdRef
        - offset: IdRef
        - size: IdRef
      DescriptorSetBuffer:
        opcode: 6
        operands:
        - ds: IdRef
        - binding: IdRef
        - type: IdRef
        - flags: IdRef
        - queue_family_index_count: IdRef
        - sharing_mode: IdRef
        - size: IdRef
        - usage: IdRef
        - range: IdRef
        - offset: IdRef
        - memory_size: IdRef
        - memory_type: IdRef
        - bind_offset: IdRef
        - view_flags: IdRef
        - view_format: IdRef
      DescriptorSetImage:
        opcode: 7
        operands:
        - ds: IdRef
        - binding: IdRef
        - type: IdRef
        - image_layout: IdRef
        - image_flags: IdRef
        - image_type: IdRef
        - imageformat: IdRef
        - width: IdRef
        - height: IdRef
        - depth: IdRef
        - mip_levels: IdRef
        - array_layers: IdRef
        - samples: IdRef
        - tiling: IdRef
        - usage: IdRef
        - sharing_mode: IdRef
        - queue_family_index_count: IdRef
        - initial_layout: IdRef
        - aspect_mask: IdRef
        - base_mip_level: IdRef
        - level_count: IdRef
        - base_array_layer: IdRef
        - layer_count: IdRef
        - view_flags: IdRef
        - view_type: IdRef
        - view_format: IdRef
        - component_a: IdRef
        - component_b: IdRef
        - component_g: IdRef
        - component_r: IdRef
        - memory_size: IdRef
        - memory_type: IdRef
        - bind_offset: IdRef
      DescriptorSetSampler:
        opcode: 8
        operands:
        - ds: IdRef
        - binding: IdRef
        - type: IdRef
        - flags: IdRef
        - mag_filter: IdRef
        - min_filter: IdRef
        - mipmap_mode: IdRef
        - address_mode_u: IdRef
        - address_mode_v: IdRef
        - address_mode_w: IdRef
        - mip_lod_bias: IdRef
        - anisotropy_enable: IdRef
        - max_anisotropy: IdRef
        - compare_enable: IdRef
        - compare_op: IdRef
        - min_lod: IdRef
        - max_lod: IdRef
        - border_color: IdRef
        - unnormalized_coordinates: IdRef
  OpenCL_DebugInfo_100:
    version: '200.2'
    extends: SpirV
    imported_as: OpenCL.DebugInfo.100
    haskell_prefix: Data.SpirV.Enum.OpenCL_DebugInfo_100
    kinds:
      DebugInfoFlags:
        category: mask
        values:
          None: 0x0
          FlagIsProtected: 0x1
          FlagIsPrivate: 0x2
          FlagIsPublic: 0x3
          FlagIsLocal: 0x4
          FlagIsDefinition: 0x8
          FlagFwdDecl: 0x10
          FlagArtificial: 0x20
          FlagExplicit: 0x40
          FlagPrototyped: 0x80
          FlagObjectPointer: 0x100
          FlagStaticMember: 0x200
          FlagIndirectVariable: 0x400
          FlagLValueReference: 0x800
          FlagRValueReference: 0x1000
          FlagIsOptimized: 0x2000
          FlagIsEnumClass: 0x4000
          FlagTypePassByValue: 0x8000
          FlagTypePassByReference: 0x10000
      DebugBaseTypeAttributeEncoding:
        category: enum
        values:
          Unspecified: 0
          Address: 1
          Boolean: 2
          Float: 3
          Signed: 4
          SignedChar: 5
          Unsigned: 6
          UnsignedChar: 7
      DebugCompositeType:
        category: enum
        values: {Class: 0, Structure: 1, Union: 2}
      DebugTypeQualifier:
        category: enum
        values: {ConstType: 0, VolatileType: 1, RestrictType: 2, AtomicType: 3}
      DebugOperation:
        category: enum
        values:
          Deref: 0
          Plus: 1
          Minus: 2
          PlusUconst:
            value: 3
            params:
            - literal_integer: LiteralInteger
          BitPiece:
            value: 4
            params:
            - literal_integer: LiteralInteger
            - literal_integer_2: LiteralInteger
          Swap: 5
          Xderef: 6
          StackValue: 7
          Constu:
            value: 8
            params:
            - literal_integer: LiteralInteger
          Fragment:
            value: 9
            params:
            - literal_integer: LiteralInteger
            - literal_integer_2: LiteralInteger
      DebugImportedEntity:
        category: enum
        values: {ImportedModule: 0, ImportedDeclaration: 1}
    instructions:
      DebugInfoNone: {opcode: 0, section: globals}
      DebugCompilationUnit:
        opcode: 1
        section: globals
        operands:
        - version: LiteralInteger
        - dwarf_version: LiteralInteger
        - source: IdRef
        - language: SourceLanguage
      DebugTypeBasic:
        opcode: 2
        section: globals
        operands:
        - name: IdRef
        - size: IdRef
        - encoding: DebugBaseTypeAttributeEncoding
      DebugTypePointer:
        opcode: 3
        section: globals
        operands:
        - base_type: IdRef
        - storage_class: StorageClass
        - flags: DebugInfoFlags
      DebugTypeQualifier:
        opcode: 4
        section: globals
        operands:
        - base_type: IdRef
        - type_qualifier: DebugTypeQualifier
      DebugTypeArray:
        opcode: 5
        section: globals
        operands:
        - base_type: IdRef
        - component_counts: IdRef*
      DebugTypeVector:
        opcode: 6
        section: globals
        operands:
        - base_type: IdRef
        - component_count: LiteralInteger
      DebugTypedef:
        opcode: 7
        section: globals
        operands:
        - name: IdRef
        - base_type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
      DebugTypeFunction:
        opcode: 8
        section: globals
        operands:
        - flags: DebugInfoFlags
        - return_type: IdRef
        - parameter_types: IdRef*
      DebugTypeEnum:
        opcode: 9
        section: globals
        operands:
        - name: IdRef
        - underlying_type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - size: IdRef
        - flags: DebugInfoFlags
        - values: PairIdRefIdRef*
      DebugTypeComposite:
        opcode: 10
        section: globals
        operands:
        - name: IdRef
        - tag: DebugCompositeType
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - linkage_name: IdRef
        - size: IdRef
        - flags: DebugInfoFlags
        - members: IdRef*
      DebugTypeMember:
        opcode: 11
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - offset: IdRef
        - size: IdRef
        - flags: DebugInfoFlags
        - value: IdRef?
      DebugTypeInheritance:
        opcode: 12
        section: globals
        operands:
        - child: IdRef
        - parent: IdRef
        - offset: IdRef
        - size: IdRef
        - flags: DebugInfoFlags
      DebugTypePtrToMember:
        opcode: 13
        section: globals
        operands:
        - member_type: IdRef
        - parent: IdRef
      DebugTypeTemplate:
        opcode: 14
        section: globals
        operands:
        - target: IdRef
        - parameters: IdRef*
      DebugTypeTemplateParameter:
        opcode: 15
        section: globals
        operands:
        - name: IdRef
        - actual_type: IdRef
        - value: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
      DebugTypeTemplateTemplateParameter:
        opcode: 16
        section: globals
        operands:
        - name: IdRef
        - template_name: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
      DebugTypeTemplateParameterPack:
        opcode: 17
        section: globals
        operands:
        - name: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - template_parameters: IdRef*
      DebugGlobalVariable:
        opcode: 18
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - linkage_name: IdRef
        - variable: IdRef
        - flags: DebugInfoFlags
        - static_member_declaration: IdRef?
      DebugFunctionDeclaration:
        opcode: 19
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - linkage_name: IdRef
        - flags: DebugInfoFlags
      DebugFunction:
        opcode: 20
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - linkage_name: IdRef
        - flags: DebugInfoFlags
        - scope_line: LiteralInteger
        - function: IdRef
        - declaration: IdRef?
      DebugLexicalBlock:
        opcode: 21
        section: globals
        operands:
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - name: IdRef?
      DebugLexicalBlockDiscriminator:
        opcode: 22
        section: globals
        operands:
        - source: IdRef
        - discriminator: LiteralInteger
        - parent: IdRef
      DebugScope:
        opcode: 23
        operands:
        - scope: IdRef
        - inlined_at: IdRef?
      DebugNoScope: 24
      DebugInlinedAt:
        opcode: 25
        section: globals
        operands:
        - line: LiteralInteger
        - scope: IdRef
        - inlined: IdRef?
      DebugLocalVariable:
        opcode: 26
        section: globals
        operands:
        - name: IdRef
        - type: IdRef
        - source: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
        - flags: DebugInfoFlags
        - arg_number: LiteralInteger?
      DebugInlinedVariable:
        opcode: 27
        section: globals
        operands:
        - variable: IdRef
        - inlined: IdRef
      DebugDeclare:
        opcode: 28
        operands:
        - local_variable: IdRef
        - variable: IdRef
        - expression: IdRef
      DebugValue:
        opcode: 29
        operands:
        - local_variable: IdRef
        - value: IdRef
        - expression: IdRef
        - indexes: IdRef*
      DebugOperation:
        opcode: 30
        section: globals
        operands:
        - op_code: DebugOperation
        - literal_integers: LiteralInteger*
      DebugExpression:
        opcode: 31
        section: globals
        operands:
        - id_refs: IdRef*
      DebugMacroDef:
        opcode: 32
        section: globals
        operands:
        - source: IdRef
        - line: LiteralInteger
        - name: IdRef
        - value: IdRef?
      DebugMacroUndef:
        opcode: 33
        section: globals
        operands:
        - source: IdRef
        - line: LiteralInteger
        - macro: IdRef
      DebugImportedEntity:
        opcode: 34
        section: globals
        operands:
        - name: IdRef
        - tag: DebugImportedEntity
        - source: IdRef
        - entity: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
        - parent: IdRef
      DebugSource:
        opcode: 35
        section: globals
        operands:
        - file: IdRef
        - text: IdRef?
      DebugModuleINTEL:
        opcode: 36
        capabilities: [DebugInfoModuleINTEL]
        section: globals
        operands:
        - name: IdRef
        - source: IdRef
        - parent: IdRef
        - line: LiteralInteger
        - configuration_macros: IdRef
        - include_path: IdRef
        - api_notes_file: IdRef
        - is_declaration: LiteralInteger
  OpenCL_std:
    version: '100.2'
    extends: SpirV
    imported_as: OpenCL.std
    haskell_prefix: Data.SpirV.Enum.OpenCL_std
    instructions:
      acos:
        opcode: 0
        operands:
        - x: IdRef
      acosh:
        opcode: 1
        operands:
        - x: IdRef
      acospi:
        opcode: 2
        operands:
        - x: IdRef
      asin:
        opcode: 3
        operands:
        - x: IdRef
      asinh:
        opcode: 4
        operands:
        - x: IdRef
      asinpi:
        opcode: 5
        operands:
        - x: IdRef
      atan:
        opcode: 6
        operands:
        - x: IdRef
      atan2:
        opcode: 7
        operands:
        - y: IdRef
        - x: IdRef
      atanh:
        opcode: 8
        operands:
        - x: IdRef
      atanpi:
        opcode: 9
        operands:
        - x: IdRef
      atan2pi:
        opcode: 10
        operands:
        - y: IdRef
        - x: IdRef
      cbrt:
        opcode: 11
        operands:
        - x: IdRef
      ceil:
        opcode: 12
        operands:
        - x: IdRef
      copysign:
        opcode: 13
        operands:
        - x: IdRef
        - y: IdRef
      cos:
        opcode: 14
        operands:
        - x: IdRef
      cosh:
        opcode: 15
        operands:
        - x: IdRef
      cospi:
        opcode: 16
        operands:
        - x: IdRef
      erfc:
        opcode: 17
        operands:
        - x: IdRef
      erf:
        opcode: 18
        operands:
        - x: IdRef
      exp:
        opcode: 19
        operands:
        - x: IdRef
      exp2:
        opcode: 20
        operands:
        - x: IdRef
      exp10:
        opcode: 21
        operands:
        - x: IdRef
      expm1:
        opcode: 22
        operands:
        - x: IdRef
      fabs:
        opcode: 23
        operands:
        - x: IdRef
      fdim:
        opcode: 24
        operands:
        - x: IdRef
        - y: IdRef
      floor:
        opcode: 25
        operands:
        - x: IdRef
      fma:
        opcode: 26
        operands:
        - a: IdRef
        - b: IdRef
        - c: IdRef
      fmax:
        opcode: 27
        operands:
        - x: IdRef
        - y: IdRef
      fmin:
        opcode: 28
        operands:
        - x: IdRef
        - y: IdRef
      fmod:
        opcode: 29
        operands:
        - x: IdRef
        - y: IdRef
      fract:
        opcode: 30
        operands:
        - x: IdRef
        - ptr: IdRef
      frexp:
        opcode: 31
        operands:
        - x: IdRef
        - exp: IdRef
      hypot:
        opcode: 32
        operands:
        - x: IdRef
        - y: IdRef
      ilogb:
        opcode: 33
        operands:
        - x: IdRef
      ldexp:
        opcode: 34
        operands:
        - x: IdRef
        - k: IdRef
      lgamma:
        opcode: 35
        operands:
        - x: IdRef
      lgamma_r:
        opcode: 36
        operands:
        - x: IdRef
        - signp: IdRef
      log:
        opcode: 37
        operands:
        - x: IdRef
      log2:
        opcode: 38
        operands:
        - x: IdRef
      log10:
        opcode: 39
        operands:
        - x: IdRef
      log1p:
        opcode: 40
        operands:
        - x: IdRef
      logb:
        opcode: 41
        operands:
        - x: IdRef
      mad:
        opcode: 42
        operands:
        - a: IdRef
        - b: IdRef
        - c: IdRef
      maxmag:
        opcode: 43
        operands:
        - x: IdRef
        - y: IdRef
      minmag:
        opcode: 44
        operands:
        - x: IdRef
        - y: IdRef
      modf:
        opcode: 45
        operands:
        - x: IdRef
        - iptr: IdRef
      nan:
        opcode: 46
        operands:
        - nancode: IdRef
      nextafter:
        opcode: 47
        operands:
        - x: IdRef
        - y: IdRef
      pow:
        opcode: 48
        operands:
        - x: IdRef
        - y: IdRef
      pown:
        opcode: 49
        operands:
        - x: IdRef
        - y: IdRef
      powr:
        opcode: 50
        operands:
        - x: IdRef
        - y: IdRef
      remainder:
        opcode: 51
        operands:
        - x: IdRef
        - y: IdRef
      remquo:
        opcode: 52
        operands:
        - x: IdRef
        - y: IdRef
        - quo: IdRef
      rint:
        opcode: 53
        operands:
        - x: IdRef
      rootn:
        opcode: 54
        operands:
        - x: IdRef
        - y: IdRef
      round:
        opcode: 55
        operands:
        - x: IdRef
      rsqrt:
        opcode: 56
        operands:
        - x: IdRef
      sin:
        opcode: 57
        operands:
        - x: IdRef
      sincos:
        opcode: 58
        operands:
        - x: IdRef
        - cosval: IdRef
      sinh:
        opcode: 59
        operands:
        - x: IdRef
      sinpi:
        opcode: 60
        operands:
        - x: IdRef
      sqrt:
        opcode: 61
        operands:
        - x: IdRef
      tan:
        opcode: 62
        operands:
        - x: IdRef
      tanh:
        opcode: 63
        operands:
        - x: IdRef
      tanpi:
        opcode: 64
        operands:
        - x: IdRef
      tgamma:
        opcode: 65
        operands:
        - x: IdRef
      trunc:
        opcode: 66
        operands:
        - x: IdRef
      half_cos:
        opcode: 67
        operands:
        - x: IdRef
      half_divide:
        opcode: 68
        operands:
        - x: IdRef
        - y: IdRef
      half_exp:
        opcode: 69
        operands:
        - x: IdRef
      half_exp2:
        opcode: 70
        operands:
        - x: IdRef
      half_exp10:
        opcode: 71
        operands:
        - x: IdRef
      half_log:
        opcode: 72
        operands:
        - x: IdRef
      half_log2:
        opcode: 73
        operands:
        - x: IdRef
      half_log10:
        opcode: 74
        operands:
        - x: IdRef
      half_powr:
        opcode: 75
        operands:
        - x: IdRef
        - y: IdRef
      half_recip:
        opcode: 76
        operands:
        - x: IdRef
      half_rsqrt:
        opcode: 77
        operands:
        - x: IdRef
      half_sin:
        opcode: 78
        operands:
        - x: IdRef
      half_sqrt:
        opcode: 79
        operands:
        - x: IdRef
      half_tan:
        opcode: 80
        operands:
        - x: IdRef
      native_cos:
        opcode: 81
        operands:
        - x: IdRef
      native_divide:
        opcode: 82
        operands:
        - x: IdRef
        - y: IdRef
      native_exp:
        opcode: 83
        operands:
        - x: IdRef
      native_exp2:
        opcode: 84
        operands:
        - x: IdRef
      native_exp10:
        opcode: 85
        operands:
        - x: IdRef
      native_log:
        opcode: 86
        operands:
        - x: IdRef
      native_log2:
        opcode: 87
        operands:
        - x: IdRef
      native_log10:
        opcode: 88
        operands:
        - x: IdRef
      native_powr:
        opcode: 89
        operands:
        - x: IdRef
        - y: IdRef
      native_recip:
        opcode: 90
        operands:
        - x: IdRef
      native_rsqrt:
        opcode: 91
        operands:
        - x: IdRef
      native_sin:
        opcode: 92
        operands:
        - x: IdRef
      native_sqrt:
        opcode: 93
        operands:
        - x: IdRef
      native_tan:
        opcode: 94
        operands:
        - x: IdRef
      fclamp:
        opcode: 95
        operands:
        - x: IdRef
        - minval: IdRef
        - maxval: IdRef
      degrees:
        opcode: 96
        operands:
        - radians: IdRef
      fmax_common:
        opcode: 97
        operands:
        - x: IdRef
        - y: IdRef
      fmin_common:
        opcode: 98
        operands:
        - x: IdRef
        - y: IdRef
      mix:
        opcode: 99
        operands:
        - x: IdRef
        - y: IdRef
        - a: IdRef
      radians:
        opcode: 100
        operands:
        - degrees: IdRef
      step:
        opcode: 101
        operands:
        - edge: IdRef
        - x: IdRef
      smoothstep:
        opcode: 102
        operands:
        - edge0: IdRef
        - edge1: IdRef
        - x: IdRef
      sign:
        opcode: 103
        operands:
        - x: IdRef
      cross:
        opcode: 104
        operands:
        - p0: IdRef
        - p1: IdRef
      distance:
        opcode: 105
        operands:
        - p0: IdRef
        - p1: IdRef
      length:
        opcode: 106
        operands:
        - p: IdRef
      normalize:
        opcode: 107
        operands:
        - p: IdRef
      fast_distance:
        opcode: 108
        operands:
        - p0: IdRef
        - p1: IdRef
      fast_length:
        opcode: 109
        operands:
        - p: IdRef
      fast_normalize:
        opcode: 110
        operands:
        - p: IdRef
      s_abs:
        opcode: 141
        operands:
        - x: IdRef
      s_abs_diff:
        opcode: 142
        operands:
        - x: IdRef
        - y: IdRef
      s_add_sat:
        opcode: 143
        operands:
        - x: IdRef
        - y: IdRef
      u_add_sat:
        opcode: 144
        operands:
        - x: IdRef
        - y: IdRef
      s_hadd:
        opcode: 145
        operands:
        - x: IdRef
        - y: IdRef
      u_hadd:
        opcode: 146
        operands:
        - x: IdRef
        - y: IdRef
      s_rhadd:
        opcode: 147
        operands:
        - x: IdRef
        - y: IdRef
      u_rhadd:
        opcode: 148
        operands:
        - x: IdRef
        - y: IdRef
      s_clamp:
        opcode: 149
        operands:
        - x: IdRef
        - minval: IdRef
        - maxval: IdRef
      u_clamp:
        opcode: 150
        operands:
        - x: IdRef
        - minval: IdRef
        - maxval: IdRef
      clz:
        opcode: 151
        operands:
        - x: IdRef
      ctz:
        opcode: 152
        operands:
        - x: IdRef
      s_mad_hi:
        opcode: 153
        operands:
        - a: IdRef
        - b: IdRef
        - c: IdRef
      u_mad_sat:
        opcode: 154
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      s_mad_sat:
        opcode: 155
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      s_max:
        opcode: 156
        operands:
        - x: IdRef
        - y: IdRef
      u_max:
        opcode: 157
        operands:
        - x: IdRef
        - y: IdRef
      s_min:
        opcode: 158
        operands:
        - x: IdRef
        - y: IdRef
      u_min:
        opcode: 159
        operands:
        - x: IdRef
        - y: IdRef
      s_mul_hi:
        opcode: 160
        operands:
        - x: IdRef
        - y: IdRef
      rotate:
        opcode: 161
        operands:
        - v: IdRef
        - i: IdRef
      s_sub_sat:
        opcode: 162
        operands:
        - x: IdRef
        - y: IdRef
      u_sub_sat:
        opcode: 163
        operands:
        - x: IdRef
        - y: IdRef
      u_upsample:
        opcode: 164
        operands:
        - hi: IdRef
        - lo: IdRef
      s_upsample:
        opcode: 165
        operands:
        - hi: IdRef
        - lo: IdRef
      popcount:
        opcode: 166
        operands:
        - x: IdRef
      s_mad24:
        opcode: 167
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      u_mad24:
        opcode: 168
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      s_mul24:
        opcode: 169
        operands:
        - x: IdRef
        - y: IdRef
      u_mul24:
        opcode: 170
        operands:
        - x: IdRef
        - y: IdRef
      vloadn:
        opcode: 171
        operands:
        - offset: IdRef
        - p: IdRef
        - n: LiteralInteger
      vstoren:
        opcode: 172
        operands:
        - data: IdRef
        - offset: IdRef
        - p: IdRef
      vload_half:
        opcode: 173
        operands:
        - offset: IdRef
        - p: IdRef
      vload_halfn:
        opcode: 174
        operands:
        - offset: IdRef
        - p: IdRef
        - n: LiteralInteger
      vstore_half:
        opcode: 175
        operands:
        - data: IdRef
        - offset: IdRef
        - p: IdRef
      vstore_half_r:
        opcode: 176
        operands:
        - data: IdRef
        - offset: IdRef
        - p: IdRef
        - mode: FPRoundingMode
      vstore_halfn:
        opcode: 177
        operands:
        - data: IdRef
        - offset: IdRef
        - p: IdRef
      vstore_halfn_r:
        opcode: 178
        operands:
        - data: IdRef
        - offset: IdRef
        - p: IdRef
        - mode: FPRoundingMode
      vloada_halfn:
        opcode: 179
        operands:
        - offset: IdRef
        - p: IdRef
        - n: LiteralInteger
      vstorea_halfn:
        opcode: 180
        operands:
        - data: IdRef
        - offset: IdRef
        - p: IdRef
      vstorea_halfn_r:
        opcode: 181
        operands:
        - data: IdRef
        - offset: IdRef
        - p: IdRef
        - mode: FPRoundingMode
      shuffle:
        opcode: 182
        operands:
        - x: IdRef
        - shuffle_mask: IdRef
      shuffle2:
        opcode: 183
        operands:
        - x: IdRef
        - y: IdRef
        - shuffle_mask: IdRef
      printf:
        opcode: 184
        operands:
        - format: IdRef
        - additional_arguments: IdRef*
      prefetch:
        opcode: 185
        operands:
        - ptr: IdRef
        - num_elements: IdRef
      bitselect:
        opcode: 186
        operands:
        - a: IdRef
        - b: IdRef
        - c: IdRef
      select:
        opcode: 187
        operands:
        - a: IdRef
        - b: IdRef
        - c: IdRef
      u_abs:
        opcode: 201
        operands:
        - x: IdRef
      u_abs_diff:
        opcode: 202
        operands:
        - x: IdRef
        - y: IdRef
      u_mul_hi:
        opcode: 203
        operands:
        - x: IdRef
        - y: IdRef
      u_mad_hi:
        opcode: 204
        operands:
        - a: IdRef
        - b: IdRef
        - c: IdRef
  SPV_AMD_gcn_shader:
    version: '2'
    extends: SpirV
    imported_as: SPV_AMD_gcn_shader
    haskell_prefix: Data.SpirV.Enum.SPV_AMD_gcn_shader
    instructions:
      CubeFaceIndexAMD:
        opcode: 1
        extensions: [SPV_AMD_gcn_shader]
        operands:
        - p: IdRef
      CubeFaceCoordAMD:
        opcode: 2
        extensions: [SPV_AMD_gcn_shader]
        operands:
        - p: IdRef
      TimeAMD:
        opcode: 3
        extensions: [SPV_AMD_gcn_shader]
  SPV_AMD_shader_ballot:
    version: '5'
    extends: SpirV
    imported_as: SPV_AMD_shader_ballot
    haskell_prefix: Data.SpirV.Enum.SPV_AMD_shader_ballot
    instructions:
      SwizzleInvocationsAMD:
        opcode: 1
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - data: IdRef
        - offset: IdRef
      SwizzleInvocationsMaskedAMD:
        opcode: 2
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - data: IdRef
        - mask: IdRef
      WriteInvocationAMD:
        opcode: 3
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - input_value: IdRef
        - write_value: IdRef
        - invocation_index: IdRef
      MbcntAMD:
        opcode: 4
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - mask: IdRef
  SPV_AMD_shader_explicit_vertex_parameter:
    version: '4'
    extends: SpirV
    imported_as: SPV_AMD_shader_explicit_vertex_parameter
    haskell_prefix: Data.SpirV.Enum.SPV_AMD_shader_explicit_vertex_parameter
    instructions:
      InterpolateAtVertexAMD:
        opcode: 1
        extensions: [SPV_AMD_shader_explicit_vertex_parameter]
        operands:
        - interpolant: IdRef
        - vertex_idx: IdRef
  SPV_AMD_shader_trinary_minmax:
    version: '4'
    extends: SpirV
    imported_as: SPV_AMD_shader_trinary_minmax
    haskell_prefix: Data.SpirV.Enum.SPV_AMD_shader_trinary_minmax
    instructions:
      FMin3AMD:
        opcode: 1
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      UMin3AMD:
        opcode: 2
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      SMin3AMD:
        opcode: 3
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      FMax3AMD:
        opcode: 4
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      UMax3AMD:
        opcode: 5
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      SMax3AMD:
        opcode: 6
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      FMid3AMD:
        opcode: 7
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      UMid3AMD:
        opcode: 8
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
      SMid3AMD:
        opcode: 9
        extensions: [SPV_AMD_shader_trinary_minmax]
        operands:
        - x: IdRef
        - y: IdRef
        - z: IdRef
  SpirV:
    version: 1.6.7
    prefix: Op
    haskell_prefix: Data.SpirV.Enum
    encoding:
      word: 4
      either_order: true
      low_word_first: true
      magic: 0x7230203
      opcode_bits: 16
      length_bits: 16
      header:
      - version:
          default: 0x10600
          dotted: [16, 8]
      - generator: {}
      - bound: {id_bound: true}
      - schema: {}
    sections:
    - capabilities
    - extensions
    - imports
    - memory_model
    - sampler_addressing
    - entry_points
    - execution_modes
    - sources
    - names
    - processes
    - annotations
    - globals
    - functions
    - graphs
    kinds:
      ImageOperands:
        category: mask
        values:
          None: {value: 0x0, since: '1.0'}
          Bias:
            value: 0x1
            capabilities: [Shader]
            since: '1.0'
            params:
            - id_ref: IdRef
          Lod:
            value: 0x2
            since: '1.0'
            params:
            - id_ref: IdRef
          Grad:
            value: 0x4
            since: '1.0'
            params:
            - id_ref: IdRef
            - id_ref_2: IdRef
          ConstOffset:
            value: 0x8
            since: '1.0'
            params:
            - id_ref: IdRef
          Offset:
            value: 0x10
            capabilities: [ImageGatherExtended]
            since: '1.0'
            params:
            - id_ref: IdRef
          ConstOffsets:
            value: 0x20
            capabilities: [ImageGatherExtended]
            since: '1.0'
            params:
            - id_ref: IdRef
          Sample:
            value: 0x40
            since: '1.0'
            params:
            - id_ref: IdRef
          MinLod:
            value: 0x80
            capabilities: [MinLod]
            since: '1.0'
            params:
            - id_ref: IdRef
          MakeTexelAvailable:
            value: 0x100
            aliases: [MakeTexelAvailableKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
            params:
            - id_scope: IdScope
          MakeTexelVisible:
            value: 0x200
            aliases: [MakeTexelVisibleKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
            params:
            - id_scope: IdScope
          NonPrivateTexel:
            value: 0x400
            aliases: [NonPrivateTexelKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
          VolatileTexel:
            value: 0x800
            aliases: [VolatileTexelKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
          SignExtend: {value: 0x1000, since: '1.4'}
          ZeroExtend: {value: 0x2000, since: '1.4'}
          Nontemporal: {value: 0x4000, since: '1.6'}
          Offsets:
            value: 0x10000
            since: '1.0'
            params:
            - id_ref: IdRef
      FPFastMathMode:
        category: mask
        values:
          None: {value: 0x0, since: '1.0'}
          NotNaN: {value: 0x1, since: '1.0'}
          NotInf: {value: 0x2, since: '1.0'}
          NSZ: {value: 0x4, since: '1.0'}
          AllowRecip: {value: 0x8, since: '1.0'}
          Fast: {value: 0x10, since: '1.0'}
          AllowContract:
            value: 0x10000
            aliases: [AllowContractFastINTEL]
            capabilities: [FloatControls2, FPFastMathModeINTEL]
          AllowReassoc:
            value: 0x20000
            aliases: [AllowReassocINTEL]
            capabilities: [FloatControls2, FPFastMathModeINTEL]
          AllowTransform:
            value: 0x40000
            capabilities: [FloatControls2]
      SelectionControl:
        category: mask
        values:
          None: {value: 0x0, since: '1.0'}
          Flatten: {value: 0x1, since: '1.0'}
          DontFlatten: {value: 0x2, since: '1.0'}
      LoopControl:
        category: mask
        values:
          None: {value: 0x0, since: '1.0'}
          Unroll: {value: 0x1, since: '1.0'}
          DontUnroll: {value: 0x2, since: '1.0'}
          DependencyInfinite: {value: 0x4, since: '1.1'}
          DependencyLength:
            value: 0x8
            since: '1.1'
            params:
            - literal_integer: LiteralInteger
          MinIterations:
            value: 0x10
            since: '1.4'
            params:
            - literal_integer: LiteralInteger
          MaxIterations:
            value: 0x20
            since: '1.4'
            params:
            - literal_integer: LiteralInteger
          IterationMultiple:
            value: 0x40
            since: '1.4'
            params:
            - literal_integer: LiteralInteger
          PeelCount:
            value: 0x80
            since: '1.4'
            params:
            - literal_integer: LiteralInteger
          PartialCount:
            value: 0x100
            since: '1.4'
            params:
            - literal_integer: LiteralInteger
          InitiationIntervalALTERA:
            value: 0x10000
            aliases: [InitiationIntervalINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          MaxConcurrencyALTERA:
            value: 0x20000
            aliases: [MaxConcurrencyINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          DependencyArrayALTERA:
            value: 0x40000
            aliases: [DependencyArrayINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          PipelineEnableALTERA:
            value: 0x80000
            aliases: [PipelineEnableINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          LoopCoalesceALTERA:
            value: 0x100000
            aliases: [LoopCoalesceINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          MaxInterleavingALTERA:
            value: 0x200000
            aliases: [MaxInterleavingINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          SpeculatedIterationsALTERA:
            value: 0x400000
            aliases: [SpeculatedIterationsINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          NoFusionALTERA:
            value: 0x800000
            aliases: [NoFusionINTEL]
            capabilities: [FPGALoopControlsALTERA]
          LoopCountALTERA:
            value: 0x1000000
            aliases: [LoopCountINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          MaxReinvocationDelayALTERA:
            value: 0x2000000
            aliases: [MaxReinvocationDelayINTEL]
            capabilities: [FPGALoopControlsALTERA]
            params:
            - literal_integer: LiteralInteger
          MultipleWaitQueuesQCOM:
            value: 0x10000000
            since: '1.0'
            params:
            - literal_integer: LiteralInteger
      FunctionControl:
        category: mask
        values:
          None: {value: 0x0, since: '1.0'}
          Inline: {value: 0x1, since: '1.0'}
          DontInline: {value: 0x2, since: '1.0'}
          Pure: {value: 0x4, since: '1.0'}
          Const: {value: 0x8, since: '1.0'}
          OptNoneEXT:
            value: 0x10000
            aliases: [OptNoneINTEL]
            capabilities: [OptNoneEXT]
      MemorySemantics:
        category: mask
        values:
          Relaxed:
            value: 0x0
            aliases: [None]
            since: '1.0'
          Acquire: {value: 0x2, since: '1.0'}
          Release: {value: 0x4, since: '1.0'}
          AcquireRelease: {value: 0x8, since: '1.0'}
          SequentiallyConsistent: {value: 0x10, since: '1.0'}
          UniformMemory:
            value: 0x40
            capabilities: [Shader]
            since: '1.0'
          SubgroupMemory: {value: 0x80, since: '1.0'}
          WorkgroupMemory: {value: 0x100, since: '1.0'}
          CrossWorkgroupMemory: {value: 0x200, since: '1.0'}
          AtomicCounterMemory:
            value: 0x400
            capabilities: [AtomicStorage]
            since: '1.0'
          ImageMemory: {value: 0x800, since: '1.0'}
          OutputMemory:
            value: 0x1000
            aliases: [OutputMemoryKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
          MakeAvailable:
            value: 0x2000
            aliases: [MakeAvailableKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
          MakeVisible:
            value: 0x4000
            aliases: [MakeVisibleKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
          Volatile:
            value: 0x8000
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
      MemoryAccess:
        category: mask
        values:
          None: {value: 0x0, since: '1.0'}
          Volatile: {value: 0x1, since: '1.0'}
          Aligned:
            value: 0x2
            since: '1.0'
            params:
            - literal_integer: LiteralInteger
          Nontemporal: {value: 0x4, since: '1.0'}
          MakePointerAvailable:
            value: 0x8
            aliases: [MakePointerAvailableKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
            params:
            - id_scope: IdScope
          MakePointerVisible:
            value: 0x10
            aliases: [MakePointerVisibleKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
            params:
            - id_scope: IdScope
          NonPrivatePointer:
            value: 0x20
            aliases: [NonPrivatePointerKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
          AliasScopeINTELMask:
            value: 0x10000
            capabilities: [MemoryAccessAliasingINTEL]
            extensions: [SPV_INTEL_memory_access_aliasing]
            params:
            - id_ref: IdRef
          NoAliasINTELMask:
            value: 0x20000
            capabilities: [MemoryAccessAliasingINTEL]
            extensions: [SPV_INTEL_memory_access_aliasing]
            params:
            - id_ref: IdRef
      KernelProfilingInfo:
        category: mask
        values:
          None: {value: 0x0, since: '1.0'}
          CmdExecTime:
            value: 0x1
            capabilities: [Kernel]
            since: '1.0'
      RayFlags:
        category: mask
        values:
          NoneKHR:
            value: 0x0
            capabilities: [RayQueryKHR, RayTracingKHR]
          OpaqueKHR:
            value: 0x1
            capabilities: [RayQueryKHR, RayTracingKHR]
          NoOpaqueKHR:
            value: 0x2
            capabilities: [RayQueryKHR, RayTracingKHR]
          TerminateOnFirstHitKHR:
            value: 0x4
            capabilities: [RayQueryKHR, RayTracingKHR]
          SkipClosestHitShaderKHR:
            value: 0x8
            capabilities: [RayQueryKHR, RayTracingKHR]
          CullBackFacingTrianglesKHR:
            value: 0x10
            capabilities: [RayQueryKHR, RayTracingKHR]
          CullFrontFacingTrianglesKHR:
            value: 0x20
            capabilities: [RayQueryKHR, RayTracingKHR]
          CullOpaqueKHR:
            value: 0x40
            capabilities: [RayQueryKHR, RayTracingKHR]
          CullNoOpaqueKHR:
            value: 0x80
            capabilities: [RayQueryKHR, RayTracingKHR]
          SkipTrianglesKHR:
            value: 0x100
            aliases: [SkipBuiltinPrimitivesNV]
            capabilities: [RayTraversalPrimitiveCullingKHR]
          SkipAABBsKHR:
            value: 0x200
            capabilities: [RayTraversalPrimitiveCullingKHR]
          ForceOpacityMicromap2StateKHR:
            value: 0x400
            aliases: [ForceOpacityMicromap2StateEXT]
            capabilities: [RayTracingOpacityMicromapKHR]
      FragmentShadingRate:
        category: mask
        values:
          Vertical2Pixels:
            value: 0x1
            capabilities: [FragmentShadingRateKHR]
          Vertical4Pixels:
            value: 0x2
            capabilities: [FragmentShadingRateKHR]
          Horizontal2Pixels:
            value: 0x4
            capabilities: [FragmentShadingRateKHR]
          Horizontal4Pixels:
            value: 0x8
            capabilities: [FragmentShadingRateKHR]
      RawAccessChainOperands:
        category: mask
        values:
          None: {value: 0x0, since: '1.0'}
          RobustnessPerComponentNV:
            value: 0x1
            capabilities: [RawAccessChainsNV]
          RobustnessPerElementNV:
            value: 0x2
            capabilities: [RawAccessChainsNV]
      SourceLanguage:
        category: enum
        values:
          Unknown: {value: 0, since: '1.0'}
          ESSL: {value: 1, since: '1.0'}
          GLSL: {value: 2, since: '1.0'}
          OpenCL_C: {value: 3, since: '1.0'}
          OpenCL_CPP: {value: 4, since: '1.0'}
          HLSL: {value: 5, since: '1.0'}
          CPP_for_OpenCL: {value: 6, since: '1.0'}
          SYCL: {value: 7, since: '1.0'}
          HERO_C: {value: 8, since: '1.0'}
          NZSL: {value: 9, since: '1.0'}
          WGSL: {value: 10, since: '1.0'}
          Slang: {value: 11, since: '1.0'}
          Zig: {value: 12, since: '1.0'}
          Rust: {value: 13, since: '1.0'}
          Pred: {value: 14, since: '1.0'}
          ApilaJai: {value: 15, since: '1.0'}
      ExecutionModel:
        category: enum
        values:
          Vertex:
            value: 0
            capabilities: [Shader]
            since: '1.0'
          TessellationControl:
            value: 1
            capabilities: [Tessellation]
            since: '1.0'
          TessellationEvaluation:
            value: 2
            capabilities: [Tessellation]
            since: '1.0'
          Geometry:
            value: 3
            capabilities: [Geometry]
            since: '1.0'
          Fragment:
            value: 4
            capabilities: [Shader]
            since: '1.0'
          GLCompute:
            value: 5
            capabilities: [Shader]
            since: '1.0'
          Kernel:
            value: 6
            capabilities: [Kernel]
            since: '1.0'
          TaskNV:
            value: 5267
            capabilities: [MeshShadingNV]
          MeshNV:
            value: 5268
            capabilities: [MeshShadingNV]
          RayGenerationKHR:
            value: 5313
            aliases: [RayGenerationNV]
            capabilities: [RayTracingNV, RayTracingKHR]
          IntersectionKHR:
            value: 5314
            aliases: [IntersectionNV]
            capabilities: [RayTracingNV, RayTracingKHR]
          AnyHitKHR:
            value: 5315
            aliases: [AnyHitNV]
            capabilities: [RayTracingNV, RayTracingKHR]
          ClosestHitKHR:
            value: 5316
            aliases: [ClosestHitNV]
            capabilities: [RayTracingNV, RayTracingKHR]
          MissKHR:
            value: 5317
            aliases: [MissNV]
            capabilities: [RayTracingNV, RayTracingKHR]
          CallableKHR:
            value: 5318
            aliases: [CallableNV]
            capabilities: [RayTracingNV, RayTracingKHR]
          TaskEXT:
            value: 5364
            capabilities: [MeshShadingEXT]
          MeshEXT:
            value: 5365
            capabilities: [MeshShadingEXT]
      AddressingModel:
        category: enum
        values:
          Logical: {value: 0, since: '1.0'}
          Physical32:
            value: 1
            capabilities: [Addresses]
            since: '1.0'
          Physical64:
            value: 2
            capabilities: [Addresses]
            since: '1.0'
          PhysicalStorageBuffer64:
            value: 5348
            aliases: [PhysicalStorageBuffer64EXT]
            capabilities: [PhysicalStorageBufferAddresses]
            extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
            since: '1.5'
      MemoryModel:
        category: enum
        values:
          Simple:
            value: 0
            capabilities: [Shader]
            since: '1.0'
          GLSL450:
            value: 1
            capabilities: [Shader]
            since: '1.0'
          OpenCL:
            value: 2
            capabilities: [Kernel]
            since: '1.0'
          Vulkan:
            value: 3
            aliases: [VulkanKHR]
            capabilities: [VulkanMemoryModel]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
      ExecutionMode:
        category: enum
        values:
          Invocations:
            value: 0
            capabilities: [Geometry]
            since: '1.0'
            params:
            - number_of_invocation_invocations: LiteralInteger
          SpacingEqual:
            value: 1
            capabilities: [Tessellation]
            since: '1.0'
          SpacingFractionalEven:
            value: 2
            capabilities: [Tessellation]
            since: '1.0'
          SpacingFractionalOdd:
            value: 3
            capabilities: [Tessellation]
            since: '1.0'
          VertexOrderCw:
            value: 4
            capabilities: [Tessellation]
            since: '1.0'
          VertexOrderCcw:
            value: 5
            capabilities: [Tessellation]
            since: '1.0'
          PixelCenterInteger:
            value: 6
            capabilities: [Shader]
            since: '1.0'
          OriginUpperLeft:
            value: 7
            capabilities: [Shader]
            since: '1.0'
          OriginLowerLeft:
            value: 8
            capabilities: [Shader]
            since: '1.0'
          EarlyFragmentTests:
            value: 9
            capabilities: [Shader]
            since: '1.0'
          PointMode:
            value: 10
            capabilities: [Tessellation]
            since: '1.0'
          Xfb:
            value: 11
            capabilities: [TransformFeedback]
            since: '1.0'
          DepthReplacing:
            value: 12
            capabilities: [Shader]
            since: '1.0'
          DepthGreater:
            value: 14
            capabilities: [Shader]
            since: '1.0'
          DepthLess:
            value: 15
            capabilities: [Shader]
            since: '1.0'
          DepthUnchanged:
            value: 16
            capabilities: [Shader]
            since: '1.0'
          LocalSize:
            value: 17
            since: '1.0'
            params:
            - x_size: LiteralInteger
            - y_size: LiteralInteger
            - z_size: LiteralInteger
          LocalSizeHint:
            value: 18
            capabilities: [Kernel]
            since: '1.0'
            params:
            - x_size: LiteralInteger
            - y_size: LiteralInteger
            - z_size: LiteralInteger
          InputPoints:
            value: 19
            capabilities: [Geometry]
            since: '1.0'
          InputLines:
            value: 20
            capabilities: [Geometry]
            since: '1.0'
          InputLinesAdjacency:
            value: 21
            capabilities: [Geometry]
            since: '1.0'
          Triangles:
            value: 22
            capabilities: [Geometry, Tessellation]
            since: '1.0'
          InputTrianglesAdjacency:
            value: 23
            capabilities: [Geometry]
            since: '1.0'
          Quads:
            value: 24
            capabilities: [Tessellation]
            since: '1.0'
          Isolines:
            value: 25
            capabilities: [Tessellation]
            since: '1.0'
          OutputVertices:
            value: 26
            capabilities: [Geometry, Tessellation, MeshShadingNV, MeshShadingEXT]
            since: '1.0'
            params:
            - vertex_count: LiteralInteger
          OutputPoints:
            value: 27
            capabilities: [Geometry, MeshShadingNV, MeshShadingEXT]
            since: '1.0'
          OutputLineStrip:
            value: 28
            capabilities: [Geometry]
            since: '1.0'
          OutputTriangleStrip:
            value: 29
            capabilities: [Geometry]
            since: '1.0'
          VecTypeHint:
            value: 30
            capabilities: [Kernel]
            since: '1.0'
            params:
            - vector_type: LiteralInteger
          ContractionOff:
            value: 31
            capabilities: [Kernel]
            since: '1.0'
          Initializer:
            value: 33
            capabilities: [Kernel]
            since: '1.1'
          Finalizer:
            value: 34
            capabilities: [Kernel]
            since: '1.1'
          SubgroupSize:
            value: 35
            capabilities: [SubgroupDispatch]
            since: '1.1'
            params:
            - subgroup_size: LiteralInteger
          SubgroupsPerWorkgroup:
            value: 36
            capabilities: [SubgroupDispatch]
            since: '1.1'
            params:
            - subgroups_per_workgroup: LiteralInteger
          SubgroupsPerWorkgroupId:
            value: 37
            capabilities: [SubgroupDispatch]
            since: '1.2'
            params:
            - subgroups_per_workgroup: IdRef
          LocalSizeId:
            value: 38
            since: '1.2'
            params:
            - x_size: IdRef
            - y_size: IdRef
            - z_size: IdRef
          LocalSizeHintId:
            value: 39
            capabilities: [Kernel]
            since: '1.2'
            params:
            - x_size_hint: IdRef
            - y_size_hint: IdRef
            - z_size_hint: IdRef
          NonCoherentColorAttachmentReadEXT:
            value: 4169
            capabilities: [TileImageColorReadAccessEXT]
          NonCoherentDepthAttachmentReadEXT:
            value: 4170
            capabilities: [TileImageDepthReadAccessEXT]
          NonCoherentStencilAttachmentReadEXT:
            value: 4171
            capabilities: [TileImageStencilReadAccessEXT]
          SubgroupUniformControlFlowKHR:
            value: 4421
            capabilities: [Shader]
            extensions: [SPV_KHR_subgroup_uniform_control_flow]
          PostDepthCoverage:
            value: 4446
            capabilities: [SampleMaskPostDepthCoverage]
            extensions: [SPV_KHR_post_depth_coverage]
          DenormPreserve:
            value: 4459
            capabilities: [DenormPreserve]
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
            params:
            - target_width: LiteralInteger
          DenormFlushToZero:
            value: 4460
            capabilities: [DenormFlushToZero]
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
            params:
            - target_width: LiteralInteger
          SignedZeroInfNanPreserve:
            value: 4461
            capabilities: [SignedZeroInfNanPreserve]
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
            params:
            - target_width: LiteralInteger
          RoundingModeRTE:
            value: 4462
            capabilities: [RoundingModeRTE]
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
            params:
            - target_width: LiteralInteger
          RoundingModeRTZ:
            value: 4463
            capabilities: [RoundingModeRTZ]
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
            params:
            - target_width: LiteralInteger
          NonCoherentTileAttachmentReadQCOM:
            value: 4489
            capabilities: [TileShadingQCOM]
          TileShadingRateQCOM:
            value: 4490
            capabilities: [TileShadingQCOM]
            params:
            - x_rate: LiteralInteger
            - y_rate: LiteralInteger
            - z_rate: LiteralInteger
          EarlyAndLateFragmentTestsAMD:
            value: 5017
            capabilities: [Shader]
            extensions: [SPV_AMD_shader_early_and_late_fragment_tests]
          StencilRefReplacingEXT:
            value: 5027
            capabilities: [StencilExportEXT]
            extensions: [SPV_EXT_shader_stencil_export]
          CoalescingAMDX:
            value: 5069
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
          IsApiEntryAMDX:
            value: 5070
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - is_entry: IdRef
          MaxNodeRecursionAMDX:
            value: 5071
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - number_of_recursions: IdRef
          StaticNumWorkgroupsAMDX:
            value: 5072
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - x_size: IdRef
            - y_size: IdRef
            - z_size: IdRef
          ShaderIndexAMDX:
            value: 5073
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - shader_index: IdRef
          MaxNumWorkgroupsAMDX:
            value: 5077
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - x_size: IdRef
            - y_size: IdRef
            - z_size: IdRef
          StencilRefUnchangedFrontAMD:
            value: 5079
            capabilities: [StencilExportEXT]
            extensions:
            - SPV_AMD_shader_early_and_late_fragment_tests
            - SPV_EXT_shader_stencil_export
          StencilRefGreaterFrontAMD:
            value: 5080
            capabilities: [StencilExportEXT]
            extensions:
            - SPV_AMD_shader_early_and_late_fragment_tests
            - SPV_EXT_shader_stencil_export
          StencilRefLessFrontAMD:
            value: 5081
            capabilities: [StencilExportEXT]
            extensions:
            - SPV_AMD_shader_early_and_late_fragment_tests
            - SPV_EXT_shader_stencil_export
          StencilRefUnchangedBackAMD:
            value: 5082
            capabilities: [StencilExportEXT]
            extensions:
            - SPV_AMD_shader_early_and_late_fragment_tests
            - SPV_EXT_shader_stencil_export
          StencilRefGreaterBackAMD:
            value: 5083
            capabilities: [StencilExportEXT]
            extensions:
            - SPV_AMD_shader_early_and_late_fragment_tests
            - SPV_EXT_shader_stencil_export
          StencilRefLessBackAMD:
            value: 5084
            capabilities: [StencilExportEXT]
            extensions:
            - SPV_AMD_shader_early_and_late_fragment_tests
            - SPV_EXT_shader_stencil_export
          QuadDerivativesKHR:
            value: 5088
            capabilities: [QuadControlKHR]
          RequireFullQuadsKHR:
            value: 5089
            capabilities: [QuadControlKHR]
          SharesInputWithAMDX:
            value: 5102
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - node_name: IdRef
            - shader_index: IdRef
          ArithmeticPoisonKHR:
            value: 5157
            capabilities: [PoisonFreezeKHR]
            provisional: true
          OutputLinesEXT:
            value: 5269
            aliases: [OutputLinesNV]
            capabilities: [MeshShadingNV, MeshShadingEXT]
            extensions: [SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
          OutputPrimitivesEXT:
            value: 5270
            aliases: [OutputPrimitivesNV]
            capabilities: [MeshShadingNV, MeshShadingEXT]
            extensions: [SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
            params:
            - primitive_count: LiteralInteger
          DerivativeGroupQuadsKHR:
            value: 5289
            aliases: [DerivativeGroupQuadsNV]
            capabilities: [ComputeDerivativeGroupQuadsKHR]
            extensions: [SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives]
          DerivativeGroupLinearKHR:
            value: 5290
            aliases: [DerivativeGroupLinearNV]
            capabilities: [ComputeDerivativeGroupLinearKHR]
            extensions: [SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives]
          OutputTrianglesEXT:
            value: 5298
            aliases: [OutputTrianglesNV]
            capabilities: [MeshShadingNV, MeshShadingEXT]
            extensions: [SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
          PixelInterlockOrderedEXT:
            value: 5366
            capabilities: [FragmentShaderPixelInterlockEXT]
            extensions: [SPV_EXT_fragment_shader_interlock]
          PixelInterlockUnorderedEXT:
            value: 5367
            capabilities: [FragmentShaderPixelInterlockEXT]
            extensions: [SPV_EXT_fragment_shader_interlock]
          SampleInterlockOrderedEXT:
            value: 5368
            capabilities: [FragmentShaderSampleInterlockEXT]
            extensions: [SPV_EXT_fragment_shader_interlock]
          SampleInterlockUnorderedEXT:
            value: 5369
            capabilities: [FragmentShaderSampleInterlockEXT]
            extensions: [SPV_EXT_fragment_shader_interlock]
          ShadingRateInterlockOrderedEXT:
            value: 5370
            capabilities: [FragmentShaderShadingRateInterlockEXT]
            extensions: [SPV_EXT_fragment_shader_interlock]
          ShadingRateInterlockUnorderedEXT:
            value: 5371
            capabilities: [FragmentShaderShadingRateInterlockEXT]
            extensions: [SPV_EXT_fragment_shader_interlock]
          Shader64BitIndexingEXT:
            value: 5427
            capabilities: [Shader64BitIndexingEXT]
          SharedLocalMemorySizeINTEL:
            value: 5618
            capabilities: [VectorComputeINTEL]
            params:
            - size: LiteralInteger
          RoundingModeRTPINTEL:
            value: 5620
            capabilities: [RoundToInfinityINTEL]
            params:
            - target_width: LiteralInteger
          RoundingModeRTNINTEL:
            value: 5621
            capabilities: [RoundToInfinityINTEL]
            params:
            - target_width: LiteralInteger
          FloatingPointModeALTINTEL:
            value: 5622
            capabilities: [RoundToInfinityINTEL]
            params:
            - target_width: LiteralInteger
          FloatingPointModeIEEEINTEL:
            value: 5623
            capabilities: [RoundToInfinityINTEL]
            params:
            - target_width: LiteralInteger
          MaxWorkgroupSizeINTEL:
            value: 5893
            capabilities: [KernelAttributesINTEL]
            extensions: [SPV_INTEL_kernel_attributes]
            params:
            - max_x_size: LiteralInteger
            - max_y_size: LiteralInteger
            - max_z_size: LiteralInteger
          MaxWorkDimINTEL:
            value: 5894
            capabilities: [KernelAttributesINTEL]
            extensions: [SPV_INTEL_kernel_attributes]
            params:
            - max_dimensions: LiteralInteger
          NoGlobalOffsetINTEL:
            value: 5895
            capabilities: [KernelAttributesINTEL]
            extensions: [SPV_INTEL_kernel_attributes]
          NumSIMDWorkitemsINTEL:
            value: 5896
            capabilities: [FPGAKernelAttributesINTEL]
            extensions: [SPV_INTEL_kernel_attributes]
            params:
            - vector_width: LiteralInteger
          SchedulerTargetFmaxMhzINTEL:
            value: 5903
            capabilities: [FPGAKernelAttributesINTEL]
            params:
            - target_fmax: LiteralInteger
          MaximallyReconvergesKHR:
            value: 6023
            capabilities: [Shader]
            extensions: [SPV_KHR_maximal_reconvergence]
          FPFastMathDefault:
            value: 6028
            capabilities: [FloatControls2]
            params:
            - target_type: IdRef
            - fast_math_mode: IdRef
          OpacityMicromapIdKHR:
            value: 6031
            capabilities: [RayTracingOpacityMicromapExecutionModeKHR]
            params:
            - enable: IdRef
          StreamingInterfaceINTEL:
            value: 6154
            capabilities: [FPGAKernelAttributesINTEL]
            params:
            - stall_free_return: LiteralInteger
          RegisterMapInterfaceINTEL:
            value: 6160
            capabilities: [FPGAKernelAttributesv2INTEL]
            params:
            - wait_for_done_write: LiteralInteger
          NamedBarrierCountINTEL:
            value: 6417
            capabilities: [VectorComputeINTEL]
            params:
            - barrier_count: LiteralInteger
          MaximumRegistersINTEL:
            value: 6461
            capabilities: [RegisterLimitsINTEL]
            params:
            - number_of_registers: LiteralInteger
          MaximumRegistersIdINTEL:
            value: 6462
            capabilities: [RegisterLimitsINTEL]
            params:
            - number_of_registers: IdRef
          NamedMaximumRegistersINTEL:
            value: 6463
            capabilities: [RegisterLimitsINTEL]
            params:
            - named_maximum_number_of_registers: NamedMaximumNumberOfRegisters
      StorageClass:
        category: enum
        values:
          UniformConstant: {value: 0, since: '1.0'}
          Input: {value: 1, since: '1.0'}
          Uniform:
            value: 2
            capabilities: [Shader]
            since: '1.0'
          Output:
            value: 3
            capabilities: [Shader]
            since: '1.0'
          Workgroup: {value: 4, since: '1.0'}
          CrossWorkgroup: {value: 5, since: '1.0'}
          Private:
            value: 6
            capabilities: [Shader, VectorComputeINTEL]
            since: '1.0'
          Function: {value: 7, since: '1.0'}
          Generic:
            value: 8
            capabilities: [GenericPointer]
            since: '1.0'
          PushConstant:
            value: 9
            capabilities: [Shader]
            since: '1.0'
          AtomicCounter:
            value: 10
            capabilities: [AtomicStorage]
            since: '1.0'
          Image: {value: 11, since: '1.0'}
          StorageBuffer:
            value: 12
            capabilities: [Shader]
            extensions: [SPV_KHR_storage_buffer_storage_class, SPV_KHR_variable_pointers]
            since: '1.3'
          TileImageEXT:
            value: 4172
            capabilities: [TileImageColorReadAccessEXT]
          TileAttachmentQCOM:
            value: 4491
            capabilities: [TileShadingQCOM]
          NodePayloadAMDX:
            value: 5068
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
          CallableDataKHR:
            value: 5328
            aliases: [CallableDataNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          IncomingCallableDataKHR:
            value: 5329
            aliases: [IncomingCallableDataNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          RayPayloadKHR:
            value: 5338
            aliases: [RayPayloadNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          HitAttributeKHR:
            value: 5339
            aliases: [HitAttributeNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          IncomingRayPayloadKHR:
            value: 5342
            aliases: [IncomingRayPayloadNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          ShaderRecordBufferKHR:
            value: 5343
            aliases: [ShaderRecordBufferNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          PhysicalStorageBuffer:
            value: 5349
            aliases: [PhysicalStorageBufferEXT]
            capabilities: [PhysicalStorageBufferAddresses]
            extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
            since: '1.5'
          HitObjectAttributeNV:
            value: 5385
            capabilities: [ShaderInvocationReorderNV]
          TaskPayloadWorkgroupEXT:
            value: 5402
            capabilities: [MeshShadingEXT]
            extensions: [SPV_EXT_mesh_shader]
            since: '1.4'
          HitObjectAttributeEXT:
            value: 5411
            capabilities: [ShaderInvocationReorderEXT]
          CodeSectionINTEL:
            value: 5605
            capabilities: [FunctionPointersINTEL]
            extensions: [SPV_INTEL_function_pointers]
          DeviceOnlyALTERA:
            value: 5936
            aliases: [DeviceOnlyINTEL]
            capabilities: [USMStorageClassesALTERA]
          HostOnlyALTERA:
            value: 5937
            aliases: [HostOnlyINTEL]
            capabilities: [USMStorageClassesALTERA]
      Dim:
        category: enum
        values:
          1D:
            value: 0
            capabilities: [Sampled1D]
            since: '1.0'
          2D: {value: 1, since: '1.0'}
          3D: {value: 2, since: '1.0'}
          Cube:
            value: 3
            capabilities: [Shader]
            since: '1.0'
          Rect:
            value: 4
            capabilities: [SampledRect]
            since: '1.0'
          Buffer:
            value: 5
            capabilities: [SampledBuffer]
            since: '1.0'
          SubpassData:
            value: 6
            capabilities: [InputAttachment]
            since: '1.0'
          TileImageDataEXT:
            value: 4173
            capabilities: [TileImageColorReadAccessEXT]
      SamplerAddressingMode:
        category: enum
        values:
          None: {value: 0, since: '1.0'}
          ClampToEdge: {value: 1, since: '1.0'}
          Clamp: {value: 2, since: '1.0'}
          Repeat: {value: 3, since: '1.0'}
          RepeatMirrored: {value: 4, since: '1.0'}
      SamplerFilterMode:
        category: enum
        values:
          Nearest: {value: 0, since: '1.0'}
          Linear: {value: 1, since: '1.0'}
      ImageFormat:
        category: enum
        values:
          Unknown: {value: 0, since: '1.0'}
          Rgba32f:
            value: 1
            capabilities: [Shader]
            since: '1.0'
          Rgba16f:
            value: 2
            capabilities: [Shader]
            since: '1.0'
          R32f:
            value: 3
            capabilities: [Shader]
            since: '1.0'
          Rgba8:
            value: 4
            capabilities: [Shader]
            since: '1.0'
          Rgba8Snorm:
            value: 5
            capabilities: [Shader]
            since: '1.0'
          Rg32f:
            value: 6
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg16f:
            value: 7
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R11fG11fB10f:
            value: 8
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R16f:
            value: 9
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rgba16:
            value: 10
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rgb10A2:
            value: 11
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg16:
            value: 12
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg8:
            value: 13
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R16:
            value: 14
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R8:
            value: 15
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rgba16Snorm:
            value: 16
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg16Snorm:
            value: 17
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg8Snorm:
            value: 18
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R16Snorm:
            value: 19
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R8Snorm:
            value: 20
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rgba32i:
            value: 21
            capabilities: [Shader]
            since: '1.0'
          Rgba16i:
            value: 22
            capabilities: [Shader]
            since: '1.0'
          Rgba8i:
            value: 23
            capabilities: [Shader]
            since: '1.0'
          R32i:
            value: 24
            capabilities: [Shader]
            since: '1.0'
          Rg32i:
            value: 25
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg16i:
            value: 26
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg8i:
            value: 27
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R16i:
            value: 28
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R8i:
            value: 29
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rgba32ui:
            value: 30
            capabilities: [Shader]
            since: '1.0'
          Rgba16ui:
            value: 31
            capabilities: [Shader]
            since: '1.0'
          Rgba8ui:
            value: 32
            capabilities: [Shader]
            since: '1.0'
          R32ui:
            value: 33
            capabilities: [Shader]
            since: '1.0'
          Rgb10a2ui:
            value: 34
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg32ui:
            value: 35
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg16ui:
            value: 36
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          Rg8ui:
            value: 37
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R16ui:
            value: 38
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R8ui:
            value: 39
            capabilities: [StorageImageExtendedFormats]
            since: '1.0'
          R64ui:
            value: 40
            capabilities: [Int64ImageEXT]
            since: '1.0'
          R64i:
            value: 41
            capabilities: [Int64ImageEXT]
            since: '1.0'
      ImageChannelOrder:
        category: enum
        values:
          R: {value: 0, since: '1.0'}
          A: {value: 1, since: '1.0'}
          RG: {value: 2, since: '1.0'}
          RA: {value: 3, since: '1.0'}
          RGB: {value: 4, since: '1.0'}
          RGBA: {value: 5, since: '1.0'}
          BGRA: {value: 6, since: '1.0'}
          ARGB: {value: 7, since: '1.0'}
          Intensity: {value: 8, since: '1.0'}
          Luminance: {value: 9, since: '1.0'}
          Rx: {value: 10, since: '1.0'}
          RGx: {value: 11, since: '1.0'}
          RGBx: {value: 12, since: '1.0'}
          Depth: {value: 13, since: '1.0'}
          DepthStencil: {value: 14, since: '1.0'}
          sRGB: {value: 15, since: '1.0'}
          sRGBx: {value: 16, since: '1.0'}
          sRGBA: {value: 17, since: '1.0'}
          sBGRA: {value: 18, since: '1.0'}
          ABGR: {value: 19, since: '1.0'}
      ImageChannelDataType:
        category: enum
        values:
          SnormInt8: {value: 0, since: '1.0'}
          SnormInt16: {value: 1, since: '1.0'}
          UnormInt8: {value: 2, since: '1.0'}
          UnormInt16: {value: 3, since: '1.0'}
          UnormShort565: {value: 4, since: '1.0'}
          UnormShort555: {value: 5, since: '1.0'}
          UnormInt101010: {value: 6, since: '1.0'}
          SignedInt8: {value: 7, since: '1.0'}
          SignedInt16: {value: 8, since: '1.0'}
          SignedInt32: {value: 9, since: '1.0'}
          UnsignedInt8: {value: 10, since: '1.0'}
          UnsignedInt16: {value: 11, since: '1.0'}
          UnsignedInt32: {value: 12, since: '1.0'}
          HalfFloat: {value: 13, since: '1.0'}
          Float: {value: 14, since: '1.0'}
          UnormInt24: {value: 15, since: '1.0'}
          UnormInt101010_2: {value: 16, since: '1.0'}
          UnormInt10X6EXT: {value: 17, since: '1.0'}
          UnsignedIntRaw10EXT: {value: 19, since: '1.0'}
          UnsignedIntRaw12EXT: {value: 20, since: '1.0'}
          UnormInt2_101010EXT: {value: 21, since: '1.0'}
          UnsignedInt10X6EXT: {value: 22, since: '1.0'}
          UnsignedInt12X4EXT: {value: 23, since: '1.0'}
          UnsignedInt14X2EXT: {value: 24, since: '1.0'}
          UnormInt12X4EXT: {value: 25, since: '1.0'}
          UnormInt14X2EXT: {value: 26, since: '1.0'}
      FPRoundingMode:
        category: enum
        values:
          RTE: {value: 0, since: '1.0'}
          RTZ: {value: 1, since: '1.0'}
          RTP: {value: 2, since: '1.0'}
          RTN: {value: 3, since: '1.0'}
      FPDenormMode:
        category: enum
        values:
          Preserve:
            value: 0
            capabilities: [FunctionFloatControlINTEL]
          FlushToZero:
            value: 1
            capabilities: [FunctionFloatControlINTEL]
      QuantizationModes:
        category: enum
        values:
          TRN:
            value: 0
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          TRN_ZERO:
            value: 1
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          RND:
            value: 2
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          RND_ZERO:
            value: 3
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          RND_INF:
            value: 4
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          RND_MIN_INF:
            value: 5
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          RND_CONV:
            value: 6
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          RND_CONV_ODD:
            value: 7
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
      FPOperationMode:
        category: enum
        values:
          IEEE:
            value: 0
            capabilities: [FunctionFloatControlINTEL]
          ALT:
            value: 1
            capabilities: [FunctionFloatControlINTEL]
      OverflowModes:
        category: enum
        values:
          WRAP:
            value: 0
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          SAT:
            value: 1
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          SAT_ZERO:
            value: 2
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
          SAT_SYM:
            value: 3
            capabilities: [ArbitraryPrecisionFixedPointALTERA]
      LinkageType:
        category: enum
        values:
          Export:
            value: 0
            capabilities: [Linkage]
            since: '1.0'
          Import:
            value: 1
            capabilities: [Linkage]
            since: '1.0'
          LinkOnceODR:
            value: 2
            capabilities: [Linkage]
            extensions: [SPV_KHR_linkonce_odr]
          WeakAMD:
            value: 3
            capabilities: [WeakLinkageAMD]
      AccessQualifier:
        category: enum
        values:
          ReadOnly:
            value: 0
            capabilities: [Kernel]
            since: '1.0'
          WriteOnly:
            value: 1
            capabilities: [Kernel]
            since: '1.0'
          ReadWrite:
            value: 2
            capabilities: [Kernel]
            since: '1.0'
      HostAccessQualifier:
        category: enum
        values:
          NoneINTEL:
            value: 0
            capabilities: [GlobalVariableHostAccessINTEL]
          ReadINTEL:
            value: 1
            capabilities: [GlobalVariableHostAccessINTEL]
          WriteINTEL:
            value: 2
            capabilities: [GlobalVariableHostAccessINTEL]
          ReadWriteINTEL:
            value: 3
            capabilities: [GlobalVariableHostAccessINTEL]
      FunctionParameterAttribute:
        category: enum
        values:
          Zext:
            value: 0
            capabilities: [Kernel]
            since: '1.0'
          Sext:
            value: 1
            capabilities: [Kernel]
            since: '1.0'
          ByVal:
            value: 2
            capabilities: [Kernel]
            since: '1.0'
          Sret:
            value: 3
            capabilities: [Kernel]
            since: '1.0'
          NoAlias:
            value: 4
            capabilities: [Kernel]
            since: '1.0'
          NoCapture:
            value: 5
            capabilities: [Kernel]
            since: '1.0'
          NoWrite:
            value: 6
            capabilities: [Kernel]
            since: '1.0'
          NoReadWrite:
            value: 7
            capabilities: [Kernel]
            since: '1.0'
          RuntimeAlignedALTERA:
            value: 5940
            aliases: [RuntimeAlignedINTEL]
            capabilities: [RuntimeAlignedAttributeALTERA]
            since: '1.0'
      Decoration:
        category: enum
        values:
          RelaxedPrecision:
            value: 0
            capabilities: [Shader]
            since: '1.0'
          SpecId:
            value: 1
            capabilities: [Shader, Kernel]
            since: '1.0'
            params:
            - specialization_constant_id: LiteralInteger
          Block:
            value: 2
            capabilities: [Shader]
            since: '1.0'
          BufferBlock:
            value: 3
            capabilities: [Shader]
            since: '1.0'
            until: '1.3'
          RowMajor:
            value: 4
            capabilities: [Matrix]
            since: '1.0'
          ColMajor:
            value: 5
            capabilities: [Matrix]
            since: '1.0'
          ArrayStride:
            value: 6
            capabilities: [Shader]
            since: '1.0'
            params:
            - array_stride: LiteralInteger
          MatrixStride:
            value: 7
            capabilities: [Matrix]
            since: '1.0'
            params:
            - matrix_stride: LiteralInteger
          GLSLShared:
            value: 8
            capabilities: [Shader]
            since: '1.0'
          GLSLPacked:
            value: 9
            capabilities: [Shader]
            since: '1.0'
          CPacked:
            value: 10
            capabilities: [Kernel]
            since: '1.0'
          BuiltIn:
            value: 11
            since: '1.0'
            params:
            - built_in: BuiltIn
          NoPerspective:
            value: 13
            capabilities: [Shader]
            since: '1.0'
          Flat:
            value: 14
            capabilities: [Shader]
            since: '1.0'
          Patch:
            value: 15
            capabilities: [Tessellation]
            since: '1.0'
          Centroid:
            value: 16
            capabilities: [Shader]
            since: '1.0'
          Sample:
            value: 17
            capabilities: [SampleRateShading]
            since: '1.0'
          Invariant:
            value: 18
            capabilities: [Shader]
            since: '1.0'
          Restrict: {value: 19, since: '1.0'}
          Aliased: {value: 20, since: '1.0'}
          Volatile: {value: 21, since: '1.0'}
          Constant:
            value: 22
            capabilities: [Kernel]
            since: '1.0'
          Coherent: {value: 23, since: '1.0'}
          NonWritable: {value: 24, since: '1.0'}
          NonReadable: {value: 25, since: '1.0'}
          Uniform:
            value: 26
            capabilities: [Shader, UniformDecoration]
            since: '1.0'
          UniformId:
            value: 27
            capabilities: [Shader, UniformDecoration]
            since: '1.4'
            params:
            - execution: IdScope
          SaturatedConversion:
            value: 28
            capabilities: [Kernel]
            since: '1.0'
          Stream:
            value: 29
            capabilities: [GeometryStreams]
            since: '1.0'
            params:
            - stream_number: LiteralInteger
          Location:
            value: 30
            capabilities: [Shader]
            since: '1.0'
            params:
            - location: LiteralInteger
          Component:
            value: 31
            capabilities: [Shader]
            since: '1.0'
            params:
            - component: LiteralInteger
          Index:
            value: 32
            capabilities: [Shader]
            since: '1.0'
            params:
            - index: LiteralInteger
          Binding:
            value: 33
            capabilities: [Shader]
            since: '1.0'
            params:
            - binding_point: LiteralInteger
          DescriptorSet:
            value: 34
            capabilities: [Shader]
            since: '1.0'
            params:
            - descriptor_set: LiteralInteger
          Offset:
            value: 35
            capabilities: [Shader]
            since: '1.0'
            params:
            - byte_offset: LiteralInteger
          XfbBuffer:
            value: 36
            capabilities: [TransformFeedback]
            since: '1.0'
            params:
            - xfb_buffer_number: LiteralInteger
          XfbStride:
            value: 37
            capabilities: [TransformFeedback]
            since: '1.0'
            params:
            - xfb_stride: LiteralInteger
          FuncParamAttr:
            value: 38
            capabilities: [Kernel]
            since: '1.0'
            params:
            - function_parameter_attribute: FunctionParameterAttribute
          FPRoundingMode:
            value: 39
            since: '1.0'
            params:
            - floating_point_rounding_mode: FPRoundingMode
          FPFastMathMode:
            value: 40
            capabilities: [Kernel, FloatControls2]
            since: '1.0'
            params:
            - fast_math_mode: FPFastMathMode
          LinkageAttributes:
            value: 41
            capabilities: [Linkage]
            since: '1.0'
            params:
            - name: LiteralString
            - linkage_type: LinkageType
          NoContraction:
            value: 42
            capabilities: [Shader]
            since: '1.0'
          InputAttachmentIndex:
            value: 43
            capabilities: [InputAttachment]
            since: '1.0'
            params:
            - attachment_index: LiteralInteger
          Alignment:
            value: 44
            capabilities: [Kernel]
            since: '1.0'
            params:
            - alignment: LiteralInteger
          MaxByteOffset:
            value: 45
            capabilities: [Addresses]
            since: '1.1'
            params:
            - max_byte_offset: LiteralInteger
          AlignmentId:
            value: 46
            capabilities: [Kernel]
            since: '1.2'
            params:
            - alignment: IdRef
          MaxByteOffsetId:
            value: 47
            capabilities: [Addresses]
            since: '1.2'
            params:
            - max_byte_offset: IdRef
          SaturatedToLargestFloat8NormalConversionEXT:
            value: 4216
            capabilities: [Float8EXT]
          NoSignedWrap:
            value: 4469
            extensions: [SPV_KHR_no_integer_wrap_decoration]
            since: '1.4'
          NoUnsignedWrap:
            value: 4470
            extensions: [SPV_KHR_no_integer_wrap_decoration]
            since: '1.4'
          WeightTextureQCOM:
            value: 4487
            extensions: [SPV_QCOM_image_processing]
          BlockMatchTextureQCOM:
            value: 4488
            extensions: [SPV_QCOM_image_processing]
          BlockMatchSamplerQCOM:
            value: 4499
            extensions: [SPV_QCOM_image_processing2]
          ExplicitInterpAMD:
            value: 4999
            extensions: [SPV_AMD_shader_explicit_vertex_parameter]
          NodeSharesPayloadLimitsWithAMDX:
            value: 5019
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - payload_type: IdRef
          NodeMaxPayloadsAMDX:
            value: 5020
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - max_number_of_payloads: IdRef
          TrackFinishWritingAMDX:
            value: 5078
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
          PayloadNodeNameAMDX:
            value: 5091
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - node_name: IdRef
          PayloadNodeBaseIndexAMDX:
            value: 5098
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - base_index: IdRef
          PayloadNodeSparseArrayAMDX:
            value: 5099
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
          PayloadNodeArraySizeAMDX:
            value: 5100
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
            params:
            - array_size: IdRef
          PayloadDispatchIndirectAMDX:
            value: 5105
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
          ArrayStrideIdEXT:
            value: 5124
            capabilities: [DescriptorHeapEXT]
            params:
            - array_stride: IdRef
          OffsetIdEXT:
            value: 5125
            capabilities: [DescriptorHeapEXT]
            params:
            - byte_offset: IdRef
          UTFEncodedKHR:
            value: 5145
            capabilities: [ConstantDataKHR]
          OverrideCoverageNV:
            value: 5248
            capabilities: [SampleMaskOverrideCoverageNV]
            extensions: [SPV_NV_sample_mask_override_coverage]
          PassthroughNV:
            value: 5250
            capabilities: [GeometryShaderPassthroughNV]
            extensions: [SPV_NV_geometry_shader_passthrough]
          ViewportRelativeNV:
            value: 5252
            capabilities: [ShaderViewportMaskNV]
          SecondaryViewportRelativeNV:
            value: 5256
            capabilities: [ShaderStereoViewNV]
            extensions: [SPV_NV_stereo_view_rendering]
            params:
            - offset: LiteralInteger
          PerPrimitiveEXT:
            value: 5271
            aliases: [PerPrimitiveNV]
            capabilities: [MeshShadingNV, MeshShadingEXT]
            extensions: [SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
          PerViewNV:
            value: 5272
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          PerTaskNV:
            value: 5273
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          PerVertexKHR:
            value: 5285
            aliases: [PerVertexNV]
            capabilities: [FragmentBarycentricKHR]
            extensions: [SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric]
          NonUniform:
            value: 5300
            aliases: [NonUniformEXT]
            capabilities: [ShaderNonUniform]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          RestrictPointer:
            value: 5355
            aliases: [RestrictPointerEXT]
            capabilities: [PhysicalStorageBufferAddresses]
            extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
            since: '1.5'
          AliasedPointer:
            value: 5356
            aliases: [AliasedPointerEXT]
            capabilities: [PhysicalStorageBufferAddresses]
            extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
            since: '1.5'
          MemberOffsetNV:
            value: 5358
            capabilities: [PushConstantBanksNV]
            params:
            - member_offset: LiteralInteger
          HitObjectShaderRecordBufferNV:
            value: 5386
            capabilities: [ShaderInvocationReorderNV]
          HitObjectShaderRecordBufferEXT:
            value: 5389
            capabilities: [ShaderInvocationReorderEXT]
          BankNV:
            value: 5397
            capabilities: [PushConstantBanksNV]
            params:
            - bank: LiteralInteger
          BindlessSamplerNV:
            value: 5398
            capabilities: [BindlessTextureNV]
          BindlessImageNV:
            value: 5399
            capabilities: [BindlessTextureNV]
          BoundSamplerNV:
            value: 5400
            capabilities: [BindlessTextureNV]
          BoundImageNV:
            value: 5401
            capabilities: [BindlessTextureNV]
          SIMTCallINTEL:
            value: 5599
            capabilities: [VectorComputeINTEL]
            params:
            - n: LiteralInteger
          ReferencedIndirectlyINTEL:
            value: 5602
            capabilities: [IndirectReferencesINTEL]
            extensions: [SPV_INTEL_function_pointers]
          ClobberINTEL:
            value: 5607
            capabilities: [AsmINTEL]
            params:
            - register: LiteralString
          SideEffectsINTEL:
            value: 5608
            capabilities: [AsmINTEL]
          VectorComputeVariableINTEL:
            value: 5624
            capabilities: [VectorComputeINTEL]
          FuncParamIOKindINTEL:
            value: 5625
            capabilities: [VectorComputeINTEL]
            params:
            - kind: LiteralInteger
          VectorComputeFunctionINTEL:
            value: 5626
            capabilities: [VectorComputeINTEL]
          StackCallINTEL:
            value: 5627
            capabilities: [VectorComputeINTEL]
          GlobalVariableOffsetINTEL:
            value: 5628
            capabilities: [VectorComputeINTEL]
            params:
            - offset: LiteralInteger
          CounterBuffer:
            value: 5634
            aliases: [HlslCounterBufferGOOGLE]
            extensions: [SPV_GOOGLE_hlsl_functionality1]
            since: '1.4'
            params:
            - counter_buffer: IdRef
          UserSemantic:
            value: 5635
            aliases: [HlslSemanticGOOGLE]
            extensions: [SPV_GOOGLE_hlsl_functionality1]
            since: '1.4'
            params:
            - semantic: LiteralString
          UserTypeGOOGLE:
            value: 5636
            extensions: [SPV_GOOGLE_user_type]
            params:
            - user_type: LiteralString
          FunctionRoundingModeINTEL:
            value: 5822
            capabilities: [FunctionFloatControlINTEL]
            params:
            - target_width: LiteralInteger
            - fp_rounding_mode: FPRoundingMode
          FunctionDenormModeINTEL:
            value: 5823
            capabilities: [FunctionFloatControlINTEL]
            params:
            - target_width: LiteralInteger
            - fp_denorm_mode: FPDenormMode
          RegisterALTERA:
            value: 5825
            aliases: [RegisterINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
          MemoryALTERA:
            value: 5826
            aliases: [MemoryINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - memory_type: LiteralString
          NumbanksALTERA:
            value: 5827
            aliases: [NumbanksINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - banks: LiteralInteger
          BankwidthALTERA:
            value: 5828
            aliases: [BankwidthINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - bank_width: LiteralInteger
          MaxPrivateCopiesALTERA:
            value: 5829
            aliases: [MaxPrivateCopiesINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - maximum_copies: LiteralInteger
          SinglepumpALTERA:
            value: 5830
            aliases: [SinglepumpINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
          DoublepumpALTERA:
            value: 5831
            aliases: [DoublepumpINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
          MaxReplicatesALTERA:
            value: 5832
            aliases: [MaxReplicatesINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - maximum_replicates: LiteralInteger
          SimpleDualPortALTERA:
            value: 5833
            aliases: [SimpleDualPortINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
          MergeALTERA:
            value: 5834
            aliases: [MergeINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - merge_key: LiteralString
            - merge_type: LiteralString
          BankBitsALTERA:
            value: 5835
            aliases: [BankBitsINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - bank_bits: LiteralInteger*
          ForcePow2DepthALTERA:
            value: 5836
            aliases: [ForcePow2DepthINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - force_key: LiteralInteger
          StridesizeALTERA:
            value: 5883
            aliases: [StridesizeINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - stride_size: LiteralInteger
          WordsizeALTERA:
            value: 5884
            aliases: [WordsizeINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
            params:
            - word_size: LiteralInteger
          TrueDualPortALTERA:
            value: 5885
            aliases: [TrueDualPortINTEL]
            capabilities: [FPGAMemoryAttributesALTERA]
          BurstCoalesceALTERA:
            value: 5899
            aliases: [BurstCoalesceINTEL]
            capabilities: [FPGAMemoryAccessesALTERA]
          CacheSizeALTERA:
            value: 5900
            aliases: [CacheSizeINTEL]
            capabilities: [FPGAMemoryAccessesALTERA]
            params:
            - cache_size_in_bytes: LiteralInteger
          DontStaticallyCoalesceALTERA:
            value: 5901
            aliases: [DontStaticallyCoalesceINTEL]
            capabilities: [FPGAMemoryAccessesALTERA]
          PrefetchALTERA:
            value: 5902
            aliases: [PrefetchINTEL]
            capabilities: [FPGAMemoryAccessesALTERA]
            params:
            - prefetcher_size_in_bytes: LiteralInteger
          StallEnableALTERA:
            value: 5905
            aliases: [StallEnableINTEL]
            capabilities: [FPGAClusterAttributesALTERA]
          FuseLoopsInFunctionALTERA:
            value: 5907
            aliases: [FuseLoopsInFunctionINTEL]
            capabilities: [LoopFuseALTERA]
          MathOpDSPModeALTERA:
            value: 5909
            aliases: [MathOpDSPModeINTEL]
            capabilities: [FPGADSPControlALTERA]
            params:
            - mode: LiteralInteger
            - propagate: LiteralInteger
          AliasScopeINTEL:
            value: 5914
            capabilities: [MemoryAccessAliasingINTEL]
            params:
            - aliasing_scopes_list: IdRef
          NoAliasINTEL:
            value: 5915
            capabilities: [MemoryAccessAliasingINTEL]
            params:
            - aliasing_scopes_list: IdRef
          InitiationIntervalALTERA:
            value: 5917
            aliases: [InitiationIntervalINTEL]
            capabilities: [FPGAInvocationPipeliningAttributesALTERA]
            params:
            - cycles: LiteralInteger
          MaxConcurrencyALTERA:
            value: 5918
            aliases: [MaxConcurrencyINTEL]
            capabilities: [FPGAInvocationPipeliningAttributesALTERA]
            params:
            - invocations: LiteralInteger
          PipelineEnableALTERA:
            value: 5919
            aliases: [PipelineEnableINTEL]
            capabilities: [FPGAInvocationPipeliningAttributesALTERA]
            params:
            - enable: LiteralInteger
          BufferLocationALTERA:
            value: 5921
            aliases: [BufferLocationINTEL]
            capabilities: [FPGABufferLocationALTERA]
            params:
            - buffer_location_id: LiteralInteger
          IOPipeStorageALTERA:
            value: 5944
            aliases: [IOPipeStorageINTEL]
            capabilities: [IOPipesALTERA]
            params:
            - io_pipe_id: LiteralInteger
          FunctionFloatingPointModeINTEL:
            value: 6080
            capabilities: [FunctionFloatControlINTEL]
            params:
            - target_width: LiteralInteger
            - fp_operation_mode: FPOperationMode
          SingleElementVectorINTEL:
            value: 6085
            capabilities: [VectorComputeINTEL]
          VectorComputeCallableFunctionINTEL:
            value: 6087
            capabilities: [VectorComputeINTEL]
          MediaBlockIOINTEL:
            value: 6140
            capabilities: [VectorComputeINTEL]
          StallFreeALTERA:
            value: 6151
            aliases: [StallFreeINTEL]
            capabilities: [FPGAClusterAttributesV2ALTERA]
          FPMaxErrorDecorationINTEL:
            value: 6170
            capabilities: [FPMaxErrorINTEL]
            params:
            - max_error: LiteralFloat
          LatencyControlLabelALTERA:
            value: 6172
            aliases: [LatencyControlLabelINTEL]
            capabilities: [FPGALatencyControlALTERA]
            params:
            - latency_label: LiteralInteger
          LatencyControlConstraintALTERA:
            value: 6173
            aliases: [LatencyControlConstraintINTEL]
            capabilities: [FPGALatencyControlALTERA]
            params:
            - relative_to: LiteralInteger
            - control_type: LiteralInteger
            - relative_cycle: LiteralInteger
          ConduitKernelArgumentALTERA:
            value: 6175
            aliases: [ConduitKernelArgumentINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
          RegisterMapKernelArgumentALTERA:
            value: 6176
            aliases: [RegisterMapKernelArgumentINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
          MMHostInterfaceAddressWidthALTERA:
            value: 6177
            aliases: [MMHostInterfaceAddressWidthINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
            params:
            - address_width: LiteralInteger
          MMHostInterfaceDataWidthALTERA:
            value: 6178
            aliases: [MMHostInterfaceDataWidthINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
            params:
            - data_width: LiteralInteger
          MMHostInterfaceLatencyALTERA:
            value: 6179
            aliases: [MMHostInterfaceLatencyINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
            params:
            - latency: LiteralInteger
          MMHostInterfaceReadWriteModeALTERA:
            value: 6180
            aliases: [MMHostInterfaceReadWriteModeINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
            params:
            - read_write_mode: AccessQualifier
          MMHostInterfaceMaxBurstALTERA:
            value: 6181
            aliases: [MMHostInterfaceMaxBurstINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
            params:
            - max_burst_count: LiteralInteger
          MMHostInterfaceWaitRequestALTERA:
            value: 6182
            aliases: [MMHostInterfaceWaitRequestINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
            params:
            - waitrequest: LiteralInteger
          StableKernelArgumentALTERA:
            value: 6183
            aliases: [StableKernelArgumentINTEL]
            capabilities: [FPGAArgumentInterfacesALTERA]
          HostAccessINTEL:
            value: 6188
            capabilities: [GlobalVariableHostAccessINTEL]
            params:
            - access: HostAccessQualifier
            - name: LiteralString
          InitModeALTERA:
            value: 6190
            aliases: [InitModeINTEL]
            capabilities: [GlobalVariableFPGADecorationsALTERA]
            params:
            - trigger: InitializationModeQualifier
          ImplementInRegisterMapALTERA:
            value: 6191
            aliases: [ImplementInRegisterMapINTEL]
            capabilities: [GlobalVariableFPGADecorationsALTERA]
            params:
            - value: LiteralInteger
          ConditionalINTEL:
            value: 6247
            capabilities: [SpecConditionalINTEL]
            provisional: true
            params:
            - condition: IdRef
          CacheControlLoadINTEL:
            value: 6442
            capabilities: [CacheControlsINTEL]
            params:
            - cache_level: LiteralInteger
            - cache_control: LoadCacheControl
          CacheControlStoreINTEL:
            value: 6443
            capabilities: [CacheControlsINTEL]
            params:
            - cache_level: LiteralInteger
            - cache_control: StoreCacheControl
          IntrinsicSAMSUNG:
            value: 7040
            capabilities: [IntrinsicSAMSUNG]
            params:
            - intrinsic_id: LiteralInteger
      BuiltIn:
        category: enum
        values:
          Position:
            value: 0
            capabilities: [Shader]
            since: '1.0'
          PointSize:
            value: 1
            capabilities: [Shader]
            since: '1.0'
          ClipDistance:
            value: 3
            capabilities: [ClipDistance]
            since: '1.0'
          CullDistance:
            value: 4
            capabilities: [CullDistance]
            since: '1.0'
          VertexId:
            value: 5
            capabilities: [Shader]
            since: '1.0'
          InstanceId:
            value: 6
            capabilities: [Shader]
            since: '1.0'
          PrimitiveId:
            value: 7
            capabilities: [Geometry, Tessellation, RayTracingNV, RayTracingKHR, MeshShadingNV, MeshShadingEXT]
            since: '1.0'
          InvocationId:
            value: 8
            capabilities: [Geometry, Tessellation]
            since: '1.0'
          Layer:
            value: 9
            capabilities:
            - Geometry
            - ShaderLayer
            - ShaderViewportIndexLayerEXT
            - MeshShadingNV
            - MeshShadingEXT
            since: '1.0'
          ViewportIndex:
            value: 10
            capabilities:
            - MultiViewport
            - ShaderViewportIndex
            - ShaderViewportIndexLayerEXT
            - MeshShadingNV
            - MeshShadingEXT
            since: '1.0'
          TessLevelOuter:
            value: 11
            capabilities: [Tessellation]
            since: '1.0'
          TessLevelInner:
            value: 12
            capabilities: [Tessellation]
            since: '1.0'
          TessCoord:
            value: 13
            capabilities: [Tessellation]
            since: '1.0'
          PatchVertices:
            value: 14
            capabilities: [Tessellation]
            since: '1.0'
          FragCoord:
            value: 15
            capabilities: [Shader]
            since: '1.0'
          PointCoord:
            value: 16
            capabilities: [Shader]
            since: '1.0'
          FrontFacing:
            value: 17
            capabilities: [Shader]
            since: '1.0'
          SampleId:
            value: 18
            capabilities: [SampleRateShading]
            since: '1.0'
          SamplePosition:
            value: 19
            capabilities: [SampleRateShading]
            since: '1.0'
          SampleMask:
            value: 20
            capabilities: [Shader]
            since: '1.0'
          FragDepth:
            value: 22
            capabilities: [Shader]
            since: '1.0'
          HelperInvocation:
            value: 23
            capabilities: [Shader]
            since: '1.0'
          NumWorkgroups: {value: 24, since: '1.0'}
          WorkgroupSize: {value: 25, since: '1.0'}
          WorkgroupId: {value: 26, since: '1.0'}
          LocalInvocationId: {value: 27, since: '1.0'}
          GlobalInvocationId: {value: 28, since: '1.0'}
          LocalInvocationIndex: {value: 29, since: '1.0'}
          WorkDim:
            value: 30
            capabilities: [Kernel]
            since: '1.0'
          GlobalSize:
            value: 31
            capabilities: [Kernel]
            since: '1.0'
          EnqueuedWorkgroupSize:
            value: 32
            capabilities: [Kernel]
            since: '1.0'
          GlobalOffset:
            value: 33
            capabilities: [Kernel]
            since: '1.0'
          GlobalLinearId:
            value: 34
            capabilities: [Kernel]
            since: '1.0'
          SubgroupSize:
            value: 36
            capabilities: [Kernel, GroupNonUniform, SubgroupBallotKHR]
            since: '1.0'
          SubgroupMaxSize:
            value: 37
            capabilities: [Kernel]
            since: '1.0'
          NumSubgroups:
            value: 38
            capabilities: [Kernel, GroupNonUniform]
            since: '1.0'
          NumEnqueuedSubgroups:
            value: 39
            capabilities: [Kernel]
            since: '1.0'
          SubgroupId:
            value: 40
            capabilities: [Kernel, GroupNonUniform]
            since: '1.0'
          SubgroupLocalInvocationId:
            value: 41
            capabilities: [Kernel, GroupNonUniform, SubgroupBallotKHR]
            since: '1.0'
          VertexIndex:
            value: 42
            capabilities: [Shader]
            since: '1.0'
          InstanceIndex:
            value: 43
            capabilities: [Shader]
            since: '1.0'
          CoreIDARM:
            value: 4160
            capabilities: [CoreBuiltinsARM]
            since: '1.0'
          CoreCountARM:
            value: 4161
            capabilities: [CoreBuiltinsARM]
            since: '1.0'
          CoreMaxIDARM:
            value: 4162
            capabilities: [CoreBuiltinsARM]
            since: '1.0'
          WarpIDARM:
            value: 4163
            capabilities: [CoreBuiltinsARM]
            since: '1.0'
          WarpMaxIDARM:
            value: 4164
            capabilities: [CoreBuiltinsARM]
            since: '1.0'
          SubgroupEqMask:
            value: 4416
            aliases: [SubgroupEqMaskKHR]
            capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
            extensions: [SPV_KHR_shader_ballot]
            since: '1.3'
          SubgroupGeMask:
            value: 4417
            aliases: [SubgroupGeMaskKHR]
            capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
            extensions: [SPV_KHR_shader_ballot]
            since: '1.3'
          SubgroupGtMask:
            value: 4418
            aliases: [SubgroupGtMaskKHR]
            capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
            extensions: [SPV_KHR_shader_ballot]
            since: '1.3'
          SubgroupLeMask:
            value: 4419
            aliases: [SubgroupLeMaskKHR]
            capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
            extensions: [SPV_KHR_shader_ballot]
            since: '1.3'
          SubgroupLtMask:
            value: 4420
            aliases: [SubgroupLtMaskKHR]
            capabilities: [SubgroupBallotKHR, GroupNonUniformBallot]
            extensions: [SPV_KHR_shader_ballot]
            since: '1.3'
          BaseVertex:
            value: 4424
            capabilities: [DrawParameters]
            extensions: [SPV_KHR_shader_draw_parameters]
            since: '1.3'
          BaseInstance:
            value: 4425
            capabilities: [DrawParameters]
            extensions: [SPV_KHR_shader_draw_parameters]
            since: '1.3'
          DrawIndex:
            value: 4426
            capabilities: [DrawParameters, MeshShadingNV, MeshShadingEXT]
            extensions: [SPV_KHR_shader_draw_parameters, SPV_NV_mesh_shader, SPV_EXT_mesh_shader]
            since: '1.3'
          PrimitiveShadingRateKHR:
            value: 4432
            capabilities: [FragmentShadingRateKHR]
            extensions: [SPV_KHR_fragment_shading_rate]
          DeviceIndex:
            value: 4438
            capabilities: [DeviceGroup]
            extensions: [SPV_KHR_device_group]
            since: '1.3'
          ViewIndex:
            value: 4440
            capabilities: [MultiView]
            extensions: [SPV_KHR_multiview]
            since: '1.3'
          ShadingRateKHR:
            value: 4444
            capabilities: [FragmentShadingRateKHR]
            extensions: [SPV_KHR_fragment_shading_rate]
          TileOffsetQCOM:
            value: 4492
            capabilities: [TileShadingQCOM]
          TileDimensionQCOM:
            value: 4493
            capabilities: [TileShadingQCOM]
          TileApronSizeQCOM:
            value: 4494
            capabilities: [TileShadingQCOM]
          BaryCoordNoPerspAMD:
            value: 4992
            extensions: [SPV_AMD_shader_explicit_vertex_parameter]
          BaryCoordNoPerspCentroidAMD:
            value: 4993
            extensions: [SPV_AMD_shader_explicit_vertex_parameter]
          BaryCoordNoPerspSampleAMD:
            value: 4994
            extensions: [SPV_AMD_shader_explicit_vertex_parameter]
          BaryCoordSmoothAMD:
            value: 4995
            extensions: [SPV_AMD_shader_explicit_vertex_parameter]
          BaryCoordSmoothCentroidAMD:
            value: 4996
            extensions: [SPV_AMD_shader_explicit_vertex_parameter]
          BaryCoordSmoothSampleAMD:
            value: 4997
            extensions: [SPV_AMD_shader_explicit_vertex_parameter]
          BaryCoordPullModelAMD:
            value: 4998
            extensions: [SPV_AMD_shader_explicit_vertex_parameter]
          FragStencilRefEXT:
            value: 5014
            capabilities: [StencilExportEXT]
            extensions: [SPV_EXT_shader_stencil_export]
          RemainingRecursionLevelsAMDX:
            value: 5021
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
          ShaderIndexAMDX:
            value: 5073
            capabilities: [ShaderEnqueueAMDX]
            provisional: true
          SamplerHeapEXT:
            value: 5122
            capabilities: [DescriptorHeapEXT]
          ResourceHeapEXT:
            value: 5123
            capabilities: [DescriptorHeapEXT]
          ViewportMaskNV:
            value: 5253
            capabilities: [ShaderViewportMaskNV, MeshShadingNV]
            extensions: [SPV_NV_viewport_array2, SPV_NV_mesh_shader]
          SecondaryPositionNV:
            value: 5257
            capabilities: [ShaderStereoViewNV]
            extensions: [SPV_NV_stereo_view_rendering]
          SecondaryViewportMaskNV:
            value: 5258
            capabilities: [ShaderStereoViewNV]
            extensions: [SPV_NV_stereo_view_rendering]
          PositionPerViewNV:
            value: 5261
            capabilities: [PerViewAttributesNV, MeshShadingNV]
            extensions: [SPV_NVX_multiview_per_view_attributes, SPV_NV_mesh_shader]
          ViewportMaskPerViewNV:
            value: 5262
            capabilities: [PerViewAttributesNV, MeshShadingNV]
            extensions: [SPV_NVX_multiview_per_view_attributes, SPV_NV_mesh_shader]
          FullyCoveredEXT:
            value: 5264
            capabilities: [FragmentFullyCoveredEXT]
            extensions: [SPV_EXT_fragment_fully_covered]
          TaskCountNV:
            value: 5274
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          PrimitiveCountNV:
            value: 5275
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          PrimitiveIndicesNV:
            value: 5276
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          ClipDistancePerViewNV:
            value: 5277
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          CullDistancePerViewNV:
            value: 5278
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          LayerPerViewNV:
            value: 5279
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          MeshViewCountNV:
            value: 5280
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          MeshViewIndicesNV:
            value: 5281
            capabilities: [MeshShadingNV]
            extensions: [SPV_NV_mesh_shader]
          BaryCoordKHR:
            value: 5286
            aliases: [BaryCoordNV]
            capabilities: [FragmentBarycentricKHR]
            extensions: [SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric]
          BaryCoordNoPerspKHR:
            value: 5287
            aliases: [BaryCoordNoPerspNV]
            capabilities: [FragmentBarycentricKHR]
            extensions: [SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric]
          FragSizeEXT:
            value: 5292
            aliases: [FragmentSizeNV]
            capabilities: [FragmentDensityEXT]
            extensions: [SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate]
          FragInvocationCountEXT:
            value: 5293
            aliases: [InvocationsPerPixelNV]
            capabilities: [FragmentDensityEXT]
            extensions: [SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate]
          PrimitivePointIndicesEXT:
            value: 5294
            capabilities: [MeshShadingEXT]
            extensions: [SPV_EXT_mesh_shader]
          PrimitiveLineIndicesEXT:
            value: 5295
            capabilities: [MeshShadingEXT]
            extensions: [SPV_EXT_mesh_shader]
          PrimitiveTriangleIndicesEXT:
            value: 5296
            capabilities: [MeshShadingEXT]
            extensions: [SPV_EXT_mesh_shader]
          CullPrimitiveEXT:
            value: 5299
            capabilities: [MeshShadingEXT]
            extensions: [SPV_EXT_mesh_shader]
          LaunchIdKHR:
            value: 5319
            aliases: [LaunchIdNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          LaunchSizeKHR:
            value: 5320
            aliases: [LaunchSizeNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          WorldRayOriginKHR:
            value: 5321
            aliases: [WorldRayOriginNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          WorldRayDirectionKHR:
            value: 5322
            aliases: [WorldRayDirectionNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          ObjectRayOriginKHR:
            value: 5323
            aliases: [ObjectRayOriginNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          ObjectRayDirectionKHR:
            value: 5324
            aliases: [ObjectRayDirectionNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          RayTminKHR:
            value: 5325
            aliases: [RayTminNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          RayTmaxKHR:
            value: 5326
            aliases: [RayTmaxNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          InstanceCustomIndexKHR:
            value: 5327
            aliases: [InstanceCustomIndexNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          ObjectToWorldKHR:
            value: 5330
            aliases: [ObjectToWorldNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          WorldToObjectKHR:
            value: 5331
            aliases: [WorldToObjectNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          HitTNV:
            value: 5332
            capabilities: [RayTracingNV]
            extensions: [SPV_NV_ray_tracing]
          HitKindKHR:
            value: 5333
            aliases: [HitKindNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          CurrentRayTimeNV:
            value: 5334
            capabilities: [RayTracingMotionBlurNV]
            extensions: [SPV_NV_ray_tracing_motion_blur]
          HitTriangleVertexPositionsKHR:
            value: 5335
            capabilities: [RayTracingPositionFetchKHR]
          HitMicroTriangleVertexPositionsNV:
            value: 5337
            capabilities: [RayTracingDisplacementMicromapNV]
          HitMicroTriangleVertexBarycentricsNV:
            value: 5344
            capabilities: [RayTracingDisplacementMicromapNV]
          IncomingRayFlagsKHR:
            value: 5351
            aliases: [IncomingRayFlagsNV]
            capabilities: [RayTracingNV, RayTracingKHR]
            extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
          RayGeometryIndexKHR:
            value: 5352
            capabilities: [RayTracingKHR]
            extensions: [SPV_KHR_ray_tracing]
          HitIsSphereNV:
            value: 5359
            capabilities: [RayTracingSpheresGeometryNV]
            extensions: [SPV_NV_linear_swept_spheres]
          HitIsLSSNV:
            value: 5360
            capabilities: [RayTracingLinearSweptSpheresGeometryNV]
            extensions: [SPV_NV_linear_swept_spheres]
          HitSpherePositionNV:
            value: 5361
            capabilities: [RayTracingSpheresGeometryNV]
            extensions: [SPV_NV_linear_swept_spheres]
          WarpsPerSMNV:
            value: 5374
            capabilities: [ShaderSMBuiltinsNV]
            extensions: [SPV_NV_shader_sm_builtins]
          SMCountNV:
            value: 5375
            capabilities: [ShaderSMBuiltinsNV]
            extensions: [SPV_NV_shader_sm_builtins]
          WarpIDNV:
            value: 5376
            capabilities: [ShaderSMBuiltinsNV]
            extensions: [SPV_NV_shader_sm_builtins]
          SMIDNV:
            value: 5377
            capabilities: [ShaderSMBuiltinsNV]
            extensions: [SPV_NV_shader_sm_builtins]
          HitLSSPositionsNV:
            value: 5396
            capabilities: [RayTracingLinearSweptSpheresGeometryNV]
            extensions: [SPV_NV_linear_swept_spheres]
          HitKindFrontFacingMicroTriangleNV:
            value: 5405
            capabilities: [RayTracingDisplacementMicromapNV]
          HitKindBackFacingMicroTriangleNV:
            value: 5406
            capabilities: [RayTracingDisplacementMicromapNV]
          HitSphereRadiusNV:
            value: 5420
            capabilities: [RayTracingSpheresGeometryNV]
            extensions: [SPV_NV_linear_swept_spheres]
          HitLSSRadiiNV:
            value: 5421
            capabilities: [RayTracingLinearSweptSpheresGeometryNV]
            extensions: [SPV_NV_linear_swept_spheres]
          ClusterIDNV:
            value: 5436
            capabilities: [RayTracingClusterAccelerationStructureNV]
            extensions: [SPV_NV_cluster_acceleration_structure]
          CullMaskKHR:
            value: 6021
            capabilities: [RayCullMaskKHR]
            extensions: [SPV_KHR_ray_cull_mask]
      Scope:
        category: enum
        values:
          CrossDevice: {value: 0, since: '1.0'}
          Device: {value: 1, since: '1.0'}
          Workgroup: {value: 2, since: '1.0'}
          Subgroup: {value: 3, since: '1.0'}
          Invocation: {value: 4, since: '1.0'}
          QueueFamily:
            value: 5
            aliases: [QueueFamilyKHR]
            capabilities: [VulkanMemoryModel]
            since: '1.5'
          ShaderCallKHR:
            value: 6
            capabilities: [RayTracingKHR]
      GroupOperation:
        category: enum
        values:
          Reduce:
            value: 0
            capabilities: [Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot]
            since: '1.0'
          InclusiveScan:
            value: 1
            capabilities: [Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot]
            since: '1.0'
          ExclusiveScan:
            value: 2
            capabilities: [Kernel, GroupNonUniformArithmetic, GroupNonUniformBallot]
            since: '1.0'
          ClusteredReduce:
            value: 3
            capabilities: [GroupNonUniformClustered]
            since: '1.3'
          PartitionedReduceEXT:
            value: 6
            aliases: [PartitionedReduceNV]
            capabilities: [GroupNonUniformPartitionedEXT]
          PartitionedInclusiveScanEXT:
            value: 7
            aliases: [PartitionedInclusiveScanNV]
            capabilities: [GroupNonUniformPartitionedEXT]
          PartitionedExclusiveScanEXT:
            value: 8
            aliases: [PartitionedExclusiveScanNV]
            capabilities: [GroupNonUniformPartitionedEXT]
      KernelEnqueueFlags:
        category: enum
        values:
          NoWait:
            value: 0
            capabilities: [Kernel]
            since: '1.0'
          WaitKernel:
            value: 1
            capabilities: [Kernel]
            since: '1.0'
          WaitWorkGroup:
            value: 2
            capabilities: [Kernel]
            since: '1.0'
      Capability:
        category: enum
        values:
          Matrix: {value: 0, since: '1.0'}
          Shader:
            value: 1
            capabilities: [Matrix]
            since: '1.0'
          Geometry:
            value: 2
            capabilities: [Shader]
            since: '1.0'
          Tessellation:
            value: 3
            capabilities: [Shader]
            since: '1.0'
          Addresses: {value: 4, since: '1.0'}
          Linkage: {value: 5, since: '1.0'}
          Kernel: {value: 6, since: '1.0'}
          Vector16:
            value: 7
            capabilities: [Kernel]
            since: '1.0'
          Float16Buffer:
            value: 8
            capabilities: [Kernel]
            since: '1.0'
          Float16: {value: 9, since: '1.0'}
          Float64: {value: 10, since: '1.0'}
          Int64: {value: 11, since: '1.0'}
          Int64Atomics:
            value: 12
            capabilities: [Int64]
            since: '1.0'
          ImageBasic:
            value: 13
            capabilities: [Kernel]
            since: '1.0'
          ImageReadWrite:
            value: 14
            capabilities: [ImageBasic]
            since: '1.0'
          ImageMipmap:
            value: 15
            capabilities: [ImageBasic]
            since: '1.0'
          Pipes:
            value: 17
            capabilities: [Kernel]
            since: '1.0'
          Groups:
            value: 18
            extensions: [SPV_AMD_shader_ballot]
            since: '1.0'
          DeviceEnqueue:
            value: 19
            capabilities: [Kernel]
            since: '1.0'
          LiteralSampler:
            value: 20
            capabilities: [Kernel]
            since: '1.0'
          AtomicStorage:
            value: 21
            capabilities: [Shader]
            since: '1.0'
          Int16: {value: 22, since: '1.0'}
          TessellationPointSize:
            value: 23
            capabilities: [Tessellation]
            since: '1.0'
          GeometryPointSize:
            value: 24
            capabilities: [Geometry]
            since: '1.0'
          ImageGatherExtended:
            value: 25
            capabilities: [Shader]
            since: '1.0'
          StorageImageMultisample:
            value: 27
            capabilities: [Shader]
            since: '1.0'
          UniformBufferArrayDynamicIndexing:
            value: 28
            capabilities: [Shader]
            since: '1.0'
          SampledImageArrayDynamicIndexing:
            value: 29
            capabilities: [Shader]
            since: '1.0'
          StorageBufferArrayDynamicIndexing:
            value: 30
            capabilities: [Shader]
            since: '1.0'
          StorageImageArrayDynamicIndexing:
            value: 31
            capabilities: [Shader]
            since: '1.0'
          ClipDistance:
            value: 32
            capabilities: [Shader]
            since: '1.0'
          CullDistance:
            value: 33
            capabilities: [Shader]
            since: '1.0'
          ImageCubeArray:
            value: 34
            capabilities: [SampledCubeArray]
            since: '1.0'
          SampleRateShading:
            value: 35
            capabilities: [Shader]
            since: '1.0'
          ImageRect:
            value: 36
            capabilities: [SampledRect]
            since: '1.0'
          SampledRect:
            value: 37
            capabilities: [Shader]
            since: '1.0'
          GenericPointer:
            value: 38
            capabilities: [Addresses]
            since: '1.0'
          Int8: {value: 39, since: '1.0'}
          InputAttachment:
            value: 40
            capabilities: [Shader]
            since: '1.0'
          SparseResidency:
            value: 41
            capabilities: [Shader]
            since: '1.0'
          MinLod:
            value: 42
            capabilities: [Shader]
            since: '1.0'
          Sampled1D: {value: 43, since: '1.0'}
          Image1D:
            value: 44
            capabilities: [Sampled1D]
            since: '1.0'
          SampledCubeArray:
            value: 45
            capabilities: [Shader]
            since: '1.0'
          SampledBuffer: {value: 46, since: '1.0'}
          ImageBuffer:
            value: 47
            capabilities: [SampledBuffer]
            since: '1.0'
          ImageMSArray:
            value: 48
            capabilities: [Shader]
            since: '1.0'
          StorageImageExtendedFormats:
            value: 49
            capabilities: [Shader]
            since: '1.0'
          ImageQuery:
            value: 50
            capabilities: [Shader]
            since: '1.0'
          DerivativeControl:
            value: 51
            capabilities: [Shader]
            since: '1.0'
          InterpolationFunction:
            value: 52
            capabilities: [Shader]
            since: '1.0'
          TransformFeedback:
            value: 53
            capabilities: [Shader]
            since: '1.0'
          GeometryStreams:
            value: 54
            capabilities: [Geometry]
            since: '1.0'
          StorageImageReadWithoutFormat:
            value: 55
            capabilities: [Shader]
            since: '1.0'
          StorageImageWriteWithoutFormat:
            value: 56
            capabilities: [Shader]
            since: '1.0'
          MultiViewport:
            value: 57
            capabilities: [Geometry]
            since: '1.0'
          SubgroupDispatch:
            value: 58
            capabilities: [DeviceEnqueue]
            since: '1.1'
          NamedBarrier:
            value: 59
            capabilities: [Kernel]
            since: '1.1'
          PipeStorage:
            value: 60
            capabilities: [Pipes]
            since: '1.1'
          GroupNonUniform: {value: 61, since: '1.3'}
          GroupNonUniformVote:
            value: 62
            capabilities: [GroupNonUniform]
            since: '1.3'
          GroupNonUniformArithmetic:
            value: 63
            capabilities: [GroupNonUniform]
            since: '1.3'
          GroupNonUniformBallot:
            value: 64
            capabilities: [GroupNonUniform]
            since: '1.3'
          GroupNonUniformShuffle:
            value: 65
            capabilities: [GroupNonUniform]
            since: '1.3'
          GroupNonUniformShuffleRelative:
            value: 66
            capabilities: [GroupNonUniform]
            since: '1.3'
          GroupNonUniformClustered:
            value: 67
            capabilities: [GroupNonUniform]
            since: '1.3'
          GroupNonUniformQuad:
            value: 68
            capabilities: [GroupNonUniform]
            since: '1.3'
          ShaderLayer: {value: 69, since: '1.5'}
          ShaderViewportIndex: {value: 70, since: '1.5'}
          UniformDecoration: {value: 71, since: '1.6'}
          CoreBuiltinsARM:
            value: 4165
            extensions: [SPV_ARM_core_builtins]
          TileImageColorReadAccessEXT:
            value: 4166
            extensions: [SPV_EXT_shader_tile_image]
          TileImageDepthReadAccessEXT:
            value: 4167
            extensions: [SPV_EXT_shader_tile_image]
          TileImageStencilReadAccessEXT:
            value: 4168
            extensions: [SPV_EXT_shader_tile_image]
          TensorsARM:
            value: 4174
            extensions: [SPV_ARM_tensors]
          StorageTensorArrayDynamicIndexingARM:
            value: 4175
            extensions: [SPV_ARM_tensors]
          StorageTensorArrayNonUniformIndexingARM:
            value: 4176
            extensions: [SPV_ARM_tensors]
          GraphARM:
            value: 4191
            extensions: [SPV_ARM_graph]
          CooperativeMatrixLayoutsARM:
            value: 4201
            extensions: [SPV_ARM_cooperative_matrix_layouts]
          Float8EXT:
            value: 4212
            extensions: [SPV_EXT_float8]
          Float8CooperativeMatrixEXT:
            value: 4213
            capabilities: [Float8EXT, CooperativeMatrixKHR]
            extensions: [SPV_EXT_float8]
          Float6EXT:
            value: 4228
            extensions: [SPV_EXT_ocp_microscaling_types]
          Float4EXT:
            value: 4229
            extensions: [SPV_EXT_ocp_microscaling_types]
          Float8UnsignedE8M0EXT:
            value: 4230
            extensions: [SPV_EXT_ocp_microscaling_types]
          MXInt8EXT:
            value: 4231
            extensions: [SPV_EXT_ocp_microscaling_types]
          BitcastExtractEXT:
            value: 4232
            extensions: [SPV_EXT_ocp_microscaling_types]
          FragmentShadingRateKHR:
            value: 4422
            capabilities: [Shader]
            extensions: [SPV_KHR_fragment_shading_rate]
          SubgroupBallotKHR:
            value: 4423
            extensions: [SPV_KHR_shader_ballot]
          DrawParameters:
            value: 4427
            capabilities: [Shader]
            extensions: [SPV_KHR_shader_draw_parameters]
            since: '1.3'
          WorkgroupMemoryExplicitLayoutKHR:
            value: 4428
            capabilities: [Shader]
            extensions: [SPV_KHR_workgroup_memory_explicit_layout]
          WorkgroupMemoryExplicitLayout8BitAccessKHR:
            value: 4429
            capabilities: [WorkgroupMemoryExplicitLayoutKHR]
            extensions: [SPV_KHR_workgroup_memory_explicit_layout]
          WorkgroupMemoryExplicitLayout16BitAccessKHR:
            value: 4430
            capabilities: [WorkgroupMemoryExplicitLayoutKHR]
            extensions: [SPV_KHR_workgroup_memory_explicit_layout]
          SubgroupVoteKHR:
            value: 4431
            extensions: [SPV_KHR_subgroup_vote]
          StorageBuffer16BitAccess:
            value: 4433
            aliases: [StorageUniformBufferBlock16]
            extensions: [SPV_KHR_16bit_storage]
            since: '1.3'
          UniformAndStorageBuffer16BitAccess:
            value: 4434
            aliases: [StorageUniform16]
            capabilities: [StorageBuffer16BitAccess]
            extensions: [SPV_KHR_16bit_storage]
            since: '1.3'
          StoragePushConstant16:
            value: 4435
            extensions: [SPV_KHR_16bit_storage]
            since: '1.3'
          StorageInputOutput16:
            value: 4436
            extensions: [SPV_KHR_16bit_storage]
            since: '1.3'
          DeviceGroup:
            value: 4437
            extensions: [SPV_KHR_device_group]
            since: '1.3'
          MultiView:
            value: 4439
            capabilities: [Shader]
            extensions: [SPV_KHR_multiview]
            since: '1.3'
          VariablePointersStorageBuffer:
            value: 4441
            capabilities: [Shader]
            extensions: [SPV_KHR_variable_pointers]
            since: '1.3'
          VariablePointers:
            value: 4442
            capabilities: [VariablePointersStorageBuffer]
            extensions: [SPV_KHR_variable_pointers]
            since: '1.3'
          AtomicStorageOps:
            value: 4445
            capabilities: [AtomicStorage]
            extensions: [SPV_KHR_shader_atomic_counter_ops]
          SampleMaskPostDepthCoverage:
            value: 4447
            extensions: [SPV_KHR_post_depth_coverage]
          StorageBuffer8BitAccess:
            value: 4448
            extensions: [SPV_KHR_8bit_storage]
            since: '1.5'
          UniformAndStorageBuffer8BitAccess:
            value: 4449
            capabilities: [StorageBuffer8BitAccess]
            extensions: [SPV_KHR_8bit_storage]
            since: '1.5'
          StoragePushConstant8:
            value: 4450
            extensions: [SPV_KHR_8bit_storage]
            since: '1.5'
          DenormPreserve:
            value: 4464
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
          DenormFlushToZero:
            value: 4465
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
          SignedZeroInfNanPreserve:
            value: 4466
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
          RoundingModeRTE:
            value: 4467
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
          RoundingModeRTZ:
            value: 4468
            extensions: [SPV_KHR_float_controls]
            since: '1.4'
          RayQueryProvisionalKHR:
            value: 4471
            capabilities: [Shader]
            extensions: [SPV_KHR_ray_query]
          RayQueryKHR:
            value: 4472
            capabilities: [Shader]
            extensions: [SPV_KHR_ray_query]
          UntypedPointersKHR:
            value: 4473
            extensions: [SPV_KHR_untyped_pointers]
          RayTraversalPrimitiveCullingKHR:
            value: 4478
            capabilities: [RayQueryKHR, RayTracingKHR]
            extensions: [SPV_KHR_ray_query, SPV_KHR_ray_tracing]
          RayTracingKHR:
            value: 4479
            capabilities: [Shader]
            extensions: [SPV_KHR_ray_tracing]
          TextureSampleWeightedQCOM:
            value: 4484
            extensions: [SPV_QCOM_image_processing]
          TextureBoxFilterQCOM:
            value: 4485
            extensions: [SPV_QCOM_image_processing]
          TextureBlockMatchQCOM:
            value: 4486
            extensions: [SPV_QCOM_image_processing]
          TileShadingQCOM:
            value: 4495
            capabilities: [Shader]
            extensions: [SPV_QCOM_tile_shading]
          CooperativeMatrixConversionQCOM:
            value: 4496
            capabilities: [CooperativeMatrixKHR]
            extensions: [SPV_QCOM_cooperative_matrix_conversion]
          TextureBlockMatch2QCOM:
            value: 4498
            extensions: [SPV_QCOM_image_processing2]
          MultipleWaitQueuesQCOM:
            value: 4539
            extensions: [SPV_QCOM_multiple_wait_queues]
          ImageGatherLinearQCOM:
            value: 4543
            extensions: [SPV_QCOM_image_processing3]
          ImageGatherExtendedModesQCOM:
            value: 4544
            extensions: [SPV_QCOM_image_processing3]
          Float16ImageAMD:
            value: 5008
            capabilities: [Shader]
            extensions: [SPV_AMD_gpu_shader_half_float_fetch]
          ImageGatherBiasLodAMD:
            value: 5009
            capabilities: [Shader]
            extensions: [SPV_AMD_texture_gather_bias_lod]
          FragmentMaskAMD:
            value: 5010
            capabilities: [Shader]
            extensions: [SPV_AMD_shader_fragment_mask]
          StencilExportEXT:
            value: 5013
            capabilities: [Shader]
            extensions: [SPV_EXT_shader_stencil_export]
          ImageReadWriteLodAMD:
            value: 5015
            capabilities: [Shader]
            extensions: [SPV_AMD_shader_image_load_store_lod]
          Int64ImageEXT:
            value: 5016
            capabilities: [Int64]
            extensions: [SPV_EXT_shader_image_int64]
          ShaderClockKHR:
            value: 5055
            extensions: [SPV_KHR_shader_clock]
          ShaderEnqueueAMDX:
            value: 5067
            capabilities: [Shader]
            extensions: [SPV_AMDX_shader_enqueue]
            provisional: true
          QuadControlKHR:
            value: 5087
            extensions: [SPV_KHR_quad_control]
          Int4TypeINTEL:
            value: 5112
            extensions: [SPV_INTEL_int4]
          Int4CooperativeMatrixINTEL:
            value: 5114
            capabilities: [Int4TypeINTEL, CooperativeMatrixKHR]
            extensions: [SPV_INTEL_int4]
          BFloat16TypeKHR:
            value: 5116
            extensions: [SPV_KHR_bfloat16]
          BFloat16DotProductKHR:
            value: 5117
            capabilities: [BFloat16TypeKHR]
            extensions: [SPV_KHR_bfloat16]
          BFloat16CooperativeMatrixKHR:
            value: 5118
            capabilities: [BFloat16TypeKHR, CooperativeMatrixKHR]
            extensions: [SPV_KHR_bfloat16]
          AbortKHR:
            value: 5120
            extensions: [SPV_KHR_abort]
          DescriptorHeapEXT:
            value: 5128
            capabilities: [UntypedPointersKHR]
            extensions: [SPV_EXT_descriptor_heap]
          ConstantDataKHR:
            value: 5146
            extensions: [SPV_KHR_constant_data]
          PoisonFreezeKHR:
            value: 5156
            extensions: [SPV_KHR_poison_freeze]
            provisional: true
          WeakLinkageAMD:
            value: 5181
            capabilities: [Linkage]
            extensions: [SPV_AMD_weak_linkage]
          SampleMaskOverrideCoverageNV:
            value: 5249
            capabilities: [SampleRateShading]
            extensions: [SPV_NV_sample_mask_override_coverage]
          GeometryShaderPassthroughNV:
            value: 5251
            capabilities: [Geometry]
            extensions: [SPV_NV_geometry_shader_passthrough]
          ShaderViewportIndexLayerEXT:
            value: 5254
            aliases: [ShaderViewportIndexLayerNV]
            capabilities: [MultiViewport]
            extensions: [SPV_EXT_shader_viewport_index_layer, SPV_NV_viewport_array2]
          ShaderViewportMaskNV:
            value: 5255
            capabilities: [ShaderViewportIndexLayerEXT]
            extensions: [SPV_NV_viewport_array2]
          ShaderStereoViewNV:
            value: 5259
            capabilities: [ShaderViewportMaskNV]
            extensions: [SPV_NV_stereo_view_rendering]
          PerViewAttributesNV:
            value: 5260
            capabilities: [MultiView]
            extensions: [SPV_NVX_multiview_per_view_attributes]
          FragmentFullyCoveredEXT:
            value: 5265
            capabilities: [Shader]
            extensions: [SPV_EXT_fragment_fully_covered]
          MeshShadingNV:
            value: 5266
            capabilities: [Shader]
            extensions: [SPV_NV_mesh_shader]
          ImageFootprintNV:
            value: 5282
            extensions: [SPV_NV_shader_image_footprint]
          MeshShadingEXT:
            value: 5283
            capabilities: [Shader]
            extensions: [SPV_EXT_mesh_shader]
          FragmentBarycentricKHR:
            value: 5284
            aliases: [FragmentBarycentricNV]
            extensions: [SPV_NV_fragment_shader_barycentric, SPV_KHR_fragment_shader_barycentric]
          ComputeDerivativeGroupQuadsKHR:
            value: 5288
            aliases: [ComputeDerivativeGroupQuadsNV]
            capabilities: [Shader]
            extensions: [SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives]
          FragmentDensityEXT:
            value: 5291
            aliases: [ShadingRateNV]
            capabilities: [Shader]
            extensions: [SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate]
          GroupNonUniformPartitionedEXT:
            value: 5297
            aliases: [GroupNonUniformPartitionedNV]
            extensions: [SPV_NV_shader_subgroup_partitioned, SPV_EXT_shader_subgroup_partitioned]
          ShaderNonUniform:
            value: 5301
            aliases: [ShaderNonUniformEXT]
            capabilities: [Shader]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          RuntimeDescriptorArray:
            value: 5302
            aliases: [RuntimeDescriptorArrayEXT]
            capabilities: [Shader]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          InputAttachmentArrayDynamicIndexing:
            value: 5303
            aliases: [InputAttachmentArrayDynamicIndexingEXT]
            capabilities: [InputAttachment]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          UniformTexelBufferArrayDynamicIndexing:
            value: 5304
            aliases: [UniformTexelBufferArrayDynamicIndexingEXT]
            capabilities: [SampledBuffer]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          StorageTexelBufferArrayDynamicIndexing:
            value: 5305
            aliases: [StorageTexelBufferArrayDynamicIndexingEXT]
            capabilities: [ImageBuffer]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          UniformBufferArrayNonUniformIndexing:
            value: 5306
            aliases: [UniformBufferArrayNonUniformIndexingEXT]
            capabilities: [ShaderNonUniform]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          SampledImageArrayNonUniformIndexing:
            value: 5307
            aliases: [SampledImageArrayNonUniformIndexingEXT]
            capabilities: [ShaderNonUniform]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          StorageBufferArrayNonUniformIndexing:
            value: 5308
            aliases: [StorageBufferArrayNonUniformIndexingEXT]
            capabilities: [ShaderNonUniform]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          StorageImageArrayNonUniformIndexing:
            value: 5309
            aliases: [StorageImageArrayNonUniformIndexingEXT]
            capabilities: [ShaderNonUniform]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          InputAttachmentArrayNonUniformIndexing:
            value: 5310
            aliases: [InputAttachmentArrayNonUniformIndexingEXT]
            capabilities: [InputAttachment, ShaderNonUniform]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          UniformTexelBufferArrayNonUniformIndexing:
            value: 5311
            aliases: [UniformTexelBufferArrayNonUniformIndexingEXT]
            capabilities: [SampledBuffer, ShaderNonUniform]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          StorageTexelBufferArrayNonUniformIndexing:
            value: 5312
            aliases: [StorageTexelBufferArrayNonUniformIndexingEXT]
            capabilities: [ImageBuffer, ShaderNonUniform]
            extensions: [SPV_EXT_descriptor_indexing]
            since: '1.5'
          RayTracingPositionFetchKHR:
            value: 5336
            capabilities: [Shader]
            extensions: [SPV_KHR_ray_tracing_position_fetch]
          RayTracingNV:
            value: 5340
            capabilities: [Shader]
            extensions: [SPV_NV_ray_tracing]
          RayTracingMotionBlurNV:
            value: 5341
            capabilities: [Shader]
            extensions: [SPV_NV_ray_tracing_motion_blur]
          VulkanMemoryModel:
            value: 5345
            aliases: [VulkanMemoryModelKHR]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
          VulkanMemoryModelDeviceScope:
            value: 5346
            aliases: [VulkanMemoryModelDeviceScopeKHR]
            extensions: [SPV_KHR_vulkan_memory_model]
            since: '1.5'
          PhysicalStorageBufferAddresses:
            value: 5347
            aliases: [PhysicalStorageBufferAddressesEXT]
            capabilities: [Shader]
            extensions: [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]
            since: '1.5'
          ComputeDerivativeGroupLinearKHR:
            value: 5350
            aliases: [ComputeDerivativeGroupLinearNV]
            capabilities: [Shader]
            extensions: [SPV_NV_compute_shader_derivatives, SPV_KHR_compute_shader_derivatives]
          RayTracingProvisionalKHR:
            value: 5353
            capabilities: [Shader]
            extensions: [SPV_KHR_ray_tracing]
          CooperativeMatrixNV:
            value: 5357
            capabilities: [Shader]
            extensions: [SPV_NV_cooperative_matrix]
          FragmentShaderSampleInterlockEXT:
            value: 5363
            capabilities: [Shader]
            extensions: [SPV_EXT_fragment_shader_interlock]
          FragmentShaderShadingRateInterlockEXT:
            value: 5372
            capabilities: [Shader]
            extensions: [SPV_EXT_fragment_shader_interlock]
          ShaderSMBuiltinsNV:
            value: 5373
            capabilities: [Shader]
            extensions: [SPV_NV_shader_sm_builtins]
          FragmentShaderPixelInterlockEXT:
            value: 5378
            capabilities: [Shader]
            extensions: [SPV_EXT_fragment_shader_interlock]
          DemoteToHelperInvocation:
            value: 5379
            aliases: [DemoteToHelperInvocationEXT]
            capabilities: [Shader]
            extensions: [SPV_EXT_demote_to_helper_invocation]
            since: '1.6'
          DisplacementMicromapNV:
            value: 5380
            capabilities: [Shader]
            extensions: [SPV_NV_displacement_micromap]
          RayTracingOpacityMicromapKHR:
            value: 5381
            aliases: [RayTracingOpacityMicromapEXT]
            capabilities: [Shader]
            extensions: [SPV_KHR_opacity_micromap, SPV_EXT_opacity_micromap]
          ShaderInvocationReorderNV:
            value: 5383
            capabilities: [RayTracingKHR]
            extensions: [SPV_NV_shader_invocation_reorder]
          ShaderInvocationReorderEXT:
            value: 5388
            capabilities: [RayTracingKHR]
            extensions: [SPV_EXT_shader_invocation_reorder]
          BindlessTextureNV:
            value: 5390
            extensions: [SPV_NV_bindless_texture]
          RayQueryPositionFetchKHR:
            value: 5391
            capabilities: [Shader]
            extensions: [SPV_KHR_ray_tracing_position_fetch]
          CooperativeVectorNV:
            value: 5394
            extensions: [SPV_NV_cooperative_vector]
          AtomicFloat16VectorNV:
            value: 5404
            extensions: [SPV_NV_shader_atomic_fp16_vector]
          RayTracingDisplacementMicromapNV:
            value: 5409
            capabilities: [RayTracingKHR]
            extensions: [SPV_NV_displacement_micromap]
          RawAccessChainsNV:
            value: 5414
            extensions: [SPV_NV_raw_access_chains]
          RayTracingSpheresGeometryNV:
            value: 5418
            extensions: [SPV_NV_linear_swept_spheres]
          RayTracingLinearSweptSpheresGeometryNV:
            value: 5419
            extensions: [SPV_NV_linear_swept_spheres]
          PushConstantBanksNV:
            value: 5423
            capabilities: [Shader]
            extensions: [SPV_NV_push_constant_bank]
          LongVectorEXT:
            value: 5425
            extensions: [SPV_EXT_long_vector]
          Shader64BitIndexingEXT:
            value: 5426
            extensions: [SPV_EXT_shader_64bit_indexing]
          CooperativeMatrixReductionsNV:
            value: 5430
            extensions: [SPV_NV_cooperative_matrix2]
          CooperativeMatrixConversionsNV:
            value: 5431
            extensions: [SPV_NV_cooperative_matrix2]
          CooperativeMatrixPerElementOperationsNV:
            value: 5432
            extensions: [SPV_NV_cooperative_matrix2]
          CooperativeMatrixTensorAddressingNV:
            value: 5433
            extensions: [SPV_NV_cooperative_matrix2]
          CooperativeMatrixBlockLoadsNV:
            value: 5434
            extensions: [SPV_NV_cooperative_matrix2]
          CooperativeVectorTrainingNV:
            value: 5435
            extensions: [SPV_NV_cooperative_vector]
          RayTracingClusterAccelerationStructureNV:
            value: 5437
            capabilities: [RayTracingKHR]
            extensions: [SPV_NV_cluster_acceleration_structure]
          TensorAddressingNV:
            value: 5439
            extensions: [SPV_NV_tensor_addressing]
          CooperativeMatrixDecodeVectorNV:
            value: 5447
            capabilities: [CooperativeMatrixBlockLoadsNV]
            extensions: [SPV_NV_cooperative_matrix_decode_vector]
          SubgroupShuffleINTEL:
            value: 5568
            extensions: [SPV_INTEL_subgroups]
          SubgroupBufferBlockIOINTEL:
            value: 5569
            extensions: [SPV_INTEL_subgroups]
          SubgroupImageBlockIOINTEL:
            value: 5570
            extensions: [SPV_INTEL_subgroups]
          SubgroupImageMediaBlockIOINTEL:
            value: 5579
            extensions: [SPV_INTEL_media_block_io]
          RoundToInfinityINTEL:
            value: 5582
            extensions: [SPV_INTEL_float_controls2]
          FloatingPointModeINTEL:
            value: 5583
            extensions: [SPV_INTEL_float_controls2]
          IntegerFunctions2INTEL:
            value: 5584
            extensions: [SPV_INTEL_shader_integer_functions2]
          FunctionPointersINTEL:
            value: 5603
            extensions: [SPV_INTEL_function_pointers]
          IndirectReferencesINTEL:
            value: 5604
            extensions: [SPV_INTEL_function_pointers]
          AsmINTEL:
            value: 5606
            extensions: [SPV_INTEL_inline_assembly]
          AtomicFloat32MinMaxEXT:
            value: 5612
            extensions: [SPV_EXT_shader_atomic_float_min_max]
          AtomicFloat64MinMaxEXT:
            value: 5613
            extensions: [SPV_EXT_shader_atomic_float_min_max]
          AtomicFloat16MinMaxEXT:
            value: 5616
            extensions: [SPV_EXT_shader_atomic_float_min_max]
          VectorComputeINTEL:
            value: 5617
            capabilities: [VectorAnyINTEL]
            extensions: [SPV_INTEL_vector_compute]
          VectorAnyINTEL:
            value: 5619
            extensions: [SPV_INTEL_vector_compute]
          ExpectAssumeKHR:
            value: 5629
            extensions: [SPV_KHR_expect_assume]
          SubgroupAvcMotionEstimationINTEL:
            value: 5696
            extensions: [SPV_INTEL_device_side_avc_motion_estimation]
          SubgroupAvcMotionEstimationIntraINTEL:
            value: 5697
            extensions: [SPV_INTEL_device_side_avc_motion_estimation]
          SubgroupAvcMotionEstimationChromaINTEL:
            value: 5698
            extensions: [SPV_INTEL_device_side_avc_motion_estimation]
          VariableLengthArrayINTEL:
            value: 5817
            extensions: [SPV_INTEL_variable_length_array]
          FunctionFloatControlINTEL:
            value: 5821
            extensions: [SPV_INTEL_float_controls2]
          FPGAMemoryAttributesALTERA:
            value: 5824
            aliases: [FPGAMemoryAttributesINTEL]
            extensions: [SPV_ALTERA_fpga_memory_attributes, SPV_INTEL_fpga_memory_attributes]
          FPFastMathModeINTEL:
            value: 5837
            capabilities: [Kernel]
            extensions: [SPV_INTEL_fp_fast_math_mode]
          ArbitraryPrecisionIntegersALTERA:
            value: 5844
            aliases: [ArbitraryPrecisionIntegersINTEL]
            extensions:
            - SPV_ALTERA_arbitrary_precision_integers
            - SPV_INTEL_arbitrary_precision_integers
          ArbitraryPrecisionFloatingPointALTERA:
            value: 5845
            aliases: [ArbitraryPrecisionFloatingPointINTEL]
            extensions:
            - SPV_ALTERA_arbitrary_precision_floating_point
            - SPV_INTEL_arbitrary_precision_floating_point
          UnstructuredLoopControlsINTEL:
            value: 5886
            extensions: [SPV_INTEL_unstructured_loop_controls]
          FPGALoopControlsALTERA:
            value: 5888
            aliases: [FPGALoopControlsINTEL]
            extensions: [SPV_ALTERA_fpga_loop_controls, SPV_INTEL_fpga_loop_controls]
          KernelAttributesINTEL:
            value: 5892
            extensions: [SPV_INTEL_kernel_attributes]
          FPGAKernelAttributesINTEL:
            value: 5897
            extensions: [SPV_INTEL_kernel_attributes]
          FPGAMemoryAccessesALTERA:
            value: 5898
            aliases: [FPGAMemoryAccessesINTEL]
            extensions: [SPV_ALTERA_fpga_memory_accesses, SPV_INTEL_fpga_memory_accesses]
          FPGAClusterAttributesALTERA:
            value: 5904
            aliases: [FPGAClusterAttributesINTEL]
            extensions: [SPV_ALTERA_fpga_cluster_attributes, SPV_INTEL_fpga_cluster_attributes]
          LoopFuseALTERA:
            value: 5906
            aliases: [LoopFuseINTEL]
            extensions: [SPV_ALTERA_loop_fuse, SPV_INTEL_loop_fuse]
          FPGADSPControlALTERA:
            value: 5908
            aliases: [FPGADSPControlINTEL]
            extensions: [SPV_ALTERA_fpga_dsp_control, SPV_INTEL_fpga_dsp_control]
          MemoryAccessAliasingINTEL:
            value: 5910
            extensions: [SPV_INTEL_memory_access_aliasing]
          FPGAInvocationPipeliningAttributesALTERA:
            value: 5916
            aliases: [FPGAInvocationPipeliningAttributesINTEL]
            extensions:
            - SPV_ALTERA_fpga_invocation_pipelining_attributes
            - SPV_INTEL_fpga_invocation_pipelining_attributes
          FPGABufferLocationALTERA:
            value: 5920
            aliases: [FPGABufferLocationINTEL]
            extensions: [SPV_ALTERA_fpga_buffer_location, SPV_INTEL_fpga_buffer_location]
          ArbitraryPrecisionFixedPointALTERA:
            value: 5922
            aliases: [ArbitraryPrecisionFixedPointINTEL]
            extensions:
            - SPV_ALTERA_arbitrary_precision_fixed_point
            - SPV_INTEL_arbitrary_precision_fixed_point
          USMStorageClassesALTERA:
            value: 5935
            aliases: [USMStorageClassesINTEL]
            extensions: [SPV_ALTERA_usm_storage_classes, SPV_INTEL_usm_storage_classes]
          RuntimeAlignedAttributeALTERA:
            value: 5939
            aliases: [RuntimeAlignedAttributeINTEL]
            extensions: [SPV_ALTERA_runtime_aligned, SPV_INTEL_runtime_aligned]
          IOPipesALTERA:
            value: 5943
            aliases: [IOPipesINTEL]
            extensions: [SPV_ALTERA_io_pipes, SPV_INTEL_io_pipes]
          BlockingPipesALTERA:
            value: 5945
            aliases: [BlockingPipesINTEL]
            extensions: [SPV_ALTERA_blocking_pipes, SPV_INTEL_blocking_pipes]
          FPGARegALTERA:
            value: 5948
            aliases: [FPGARegINTEL]
            extensions: [SPV_ALTERA_fpga_reg, SPV_INTEL_fpga_reg]
          DotProductInputAll:
            value: 6016
            aliases: [DotProductInputAllKHR]
            extensions: [SPV_KHR_integer_dot_product]
            since: '1.6'
          DotProductInput4x8Bit:
            value: 6017
            aliases: [DotProductInput4x8BitKHR]
            capabilities: [Int8]
            extensions: [SPV_KHR_integer_dot_product]
            since: '1.6'
          DotProductInput4x8BitPacked:
            value: 6018
            aliases: [DotProductInput4x8BitPackedKHR]
            extensions: [SPV_KHR_integer_dot_product]
            since: '1.6'
          DotProduct:
            value: 6019
            aliases: [DotProductKHR]
            extensions: [SPV_KHR_integer_dot_product]
            since: '1.6'
          RayCullMaskKHR:
            value: 6020
            extensions: [SPV_KHR_ray_cull_mask]
          CooperativeMatrixKHR:
            value: 6022
            extensions: [SPV_KHR_cooperative_matrix]
          ReplicatedCompositesEXT:
            value: 6024
            extensions: [SPV_EXT_replicated_composites]
          BitInstructions:
            value: 6025
            extensions: [SPV_KHR_bit_instructions]
          GroupNonUniformRotateKHR:
            value: 6026
            capabilities: [GroupNonUniform]
            extensions: [SPV_KHR_subgroup_rotate]
          FloatControls2:
            value: 6029
            extensions: [SPV_KHR_float_controls2]
          FMAKHR:
            value: 6030
            extensions: [SPV_KHR_fma]
          RayTracingOpacityMicromapExecutionModeKHR:
            value: 6032
            capabilities: [Shader]
            extensions: [SPV_KHR_opacity_micromap]
          AtomicFloat32AddEXT:
            value: 6033
            extensions: [SPV_EXT_shader_atomic_float_add]
          AtomicFloat64AddEXT:
            value: 6034
            extensions: [SPV_EXT_shader_atomic_float_add]
          LongCompositesINTEL:
            value: 6089
            extensions: [SPV_INTEL_long_composites]
          OptNoneEXT:
            value: 6094
            aliases: [OptNoneINTEL]
            extensions: [SPV_EXT_optnone, SPV_INTEL_optnone]
          AtomicFloat16AddEXT:
            value: 6095
            extensions: [SPV_EXT_shader_atomic_float16_add]
          DebugInfoModuleINTEL:
            value: 6114
            extensions: [SPV_INTEL_debug_module]
          BFloat16ConversionINTEL:
            value: 6115
            extensions: [SPV_INTEL_bfloat16_conversion]
          SplitBarrierEXT:
            value: 6141
            aliases: [SplitBarrierINTEL]
            extensions: [SPV_EXT_split_barrier, SPV_INTEL_split_barrier]
          ArithmeticFenceEXT:
            value: 6144
            extensions: [SPV_EXT_arithmetic_fence]
          FPGAClusterAttributesV2ALTERA:
            value: 6150
            aliases: [FPGAClusterAttributesV2INTEL]
            capabilities: [FPGAClusterAttributesALTERA]
            extensions: [SPV_ALTERA_fpga_cluster_attributes, SPV_INTEL_fpga_cluster_attributes]
          FPGAKernelAttributesv2INTEL:
            value: 6161
            capabilities: [FPGAKernelAttributesINTEL]
            extensions: [SPV_INTEL_kernel_attributes]
          TaskSequenceALTERA:
            value: 6162
            aliases: [TaskSequenceINTEL]
            extensions: [SPV_ALTERA_task_sequence, SPV_INTEL_task_sequence]
          FPMaxErrorINTEL:
            value: 6169
            extensions: [SPV_INTEL_fp_max_error]
          FPGALatencyControlALTERA:
            value: 6171
            aliases: [FPGALatencyControlINTEL]
            extensions: [SPV_ALTERA_fpga_latency_control, SPV_INTEL_fpga_latency_control]
          FPGAArgumentInterfacesALTERA:
            value: 6174
            aliases: [FPGAArgumentInterfacesINTEL]
            extensions: [SPV_ALTERA_fpga_argument_interfaces, SPV_INTEL_fpga_argument_interfaces]
          GlobalVariableHostAccessINTEL:
            value: 6187
            extensions: [SPV_INTEL_global_variable_host_access]
          GlobalVariableFPGADecorationsALTERA:
            value: 6189
            aliases: [GlobalVariableFPGADecorationsINTEL]
            extensions:
            - SPV_ALTERA_global_variable_fpga_decorations
            - SPV_INTEL_global_variable_fpga_decorations
          SubgroupBufferPrefetchINTEL:
            value: 6220
            extensions: [SPV_INTEL_subgroup_buffer_prefetch]
          Subgroup2DBlockIOINTEL:
            value: 6228
            extensions: [SPV_INTEL_2d_block_io]
          Subgroup2DBlockTransformINTEL:
            value: 6229
            capabilities: [Subgroup2DBlockIOINTEL]
            extensions: [SPV_INTEL_2d_block_io]
          Subgroup2DBlockTransposeINTEL:
            value: 6230
            capabilities: [Subgroup2DBlockIOINTEL]
            extensions: [SPV_INTEL_2d_block_io]
          SubgroupMatrixMultiplyAccumulateINTEL:
            value: 6236
            extensions: [SPV_INTEL_subgroup_matrix_multiply_accumulate]
          TernaryBitwiseFunctionINTEL:
            value: 6241
            extensions: [SPV_INTEL_ternary_bitwise_function]
          UntypedVariableLengthArrayINTEL:
            value: 6243
            capabilities: [VariableLengthArrayINTEL, UntypedPointersKHR]
            extensions: [SPV_INTEL_variable_length_array]
          SpecConditionalINTEL:
            value: 6245
            extensions: [SPV_INTEL_function_variants]
            provisional: true
          FunctionVariantsINTEL:
            value: 6246
            capabilities: [SpecConditionalINTEL]
            extensions: [SPV_INTEL_function_variants]
            provisional: true
          PredicatedIOINTEL:
            value: 6257
            extensions: [SPV_INTEL_predicated_io]
          RoundedDivideSqrtINTEL:
            value: 6265
            extensions: [SPV_INTEL_rounded_divide_sqrt]
          GroupUniformArithmeticKHR:
            value: 6400
            extensions: [SPV_KHR_uniform_group_instructions]
          TensorFloat32RoundingINTEL:
            value: 6425
            extensions: [SPV_INTEL_tensor_float32_conversion]
          MaskedGatherScatterINTEL:
            value: 6427
            extensions: [SPV_INTEL_masked_gather_scatter]
          CacheControlsINTEL:
            value: 6441
            extensions: [SPV_INTEL_cache_controls]
          RegisterLimitsINTEL:
            value: 6460
            extensions: [SPV_INTEL_maximum_registers]
          BindlessImagesINTEL:
            value: 6528
            extensions: [SPV_INTEL_bindless_images]
            provisional: true
          DotProductFloat16AccFloat32VALVE:
            value: 6912
            capabilities: [Float16]
            extensions: [SPV_VALVE_mixed_float_dot_product]
          DotProductFloat16AccFloat16VALVE:
            value: 6913
            capabilities: [Float16]
            extensions: [SPV_VALVE_mixed_float_dot_product]
          DotProductBFloat16AccVALVE:
            value: 6914
            capabilities: [BFloat16TypeKHR]
            extensions: [SPV_VALVE_mixed_float_dot_product]
          DotProductFloat8AccFloat32VALVE:
            value: 6915
            capabilities: [Float8EXT]
            extensions: [SPV_VALVE_mixed_float_dot_product]
          IntrinsicSAMSUNG:
            value: 7041
            extensions: [SPV_SAMSUNG_intrinsic]
      RayQueryIntersection:
        category: enum
        values:
          RayQueryCandidateIntersectionKHR:
            value: 0
            capabilities: [RayQueryKHR]
          RayQueryCommittedIntersectionKHR:
            value: 1
            capabilities: [RayQueryKHR]
      RayQueryCommittedIntersectionType:
        category: enum
        values:
          RayQueryCommittedIntersectionNoneKHR:
            value: 0
            capabilities: [RayQueryKHR]
          RayQueryCommittedIntersectionTriangleKHR:
            value: 1
            capabilities: [RayQueryKHR]
          RayQueryCommittedIntersectionGeneratedKHR:
            value: 2
            capabilities: [RayQueryKHR]
      RayQueryCandidateIntersectionType:
        category: enum
        values:
          RayQueryCandidateIntersectionTriangleKHR:
            value: 0
            capabilities: [RayQueryKHR]
          RayQueryCandidateIntersectionAABBKHR:
            value: 1
            capabilities: [RayQueryKHR]
      PackedVectorFormat:
        category: enum
        values:
          PackedVectorFormat4x8Bit:
            value: 0
            aliases: [PackedVectorFormat4x8BitKHR]
            extensions: [SPV_KHR_integer_dot_product]
            since: '1.6'
      CooperativeMatrixOperands:
        category: mask
        values:
          NoneKHR: 0x0
          MatrixASignedComponentsKHR: 0x1
          MatrixBSignedComponentsKHR: 0x2
          MatrixCSignedComponentsKHR: 0x4
          MatrixResultSignedComponentsKHR: 0x8
          SaturatingAccumulationKHR: 0x10
      CooperativeMatrixLayout:
        category: enum
        values:
          RowMajorKHR: 0
          ColumnMajorKHR: 1
          RowBlockedInterleavedARM:
            value: 4202
            capabilities: [CooperativeMatrixLayoutsARM]
          ColumnBlockedInterleavedARM:
            value: 4203
            capabilities: [CooperativeMatrixLayoutsARM]
      CooperativeMatrixUse:
        category: enum
        values: {MatrixAKHR: 0, MatrixBKHR: 1, MatrixAccumulatorKHR: 2}
      CooperativeMatrixReduce:
        category: mask
        values: {Row: 0x1, Column: 0x2, 2x2: 0x4}
      TensorClampMode:
        category: enum
        values: {Undefined: 0, Constant: 1, ClampToEdge: 2, Repeat: 3, RepeatMirrored: 4}
      TensorAddressingOperands:
        category: mask
        values:
          None: 0x0
          TensorView:
            value: 0x1
            capabilities: [CooperativeMatrixTensorAddressingNV]
            params:
            - id_ref: IdRef
          DecodeFunc:
            value: 0x2
            capabilities: [CooperativeMatrixBlockLoadsNV]
            params:
            - id_ref: IdRef
          DecodeVectorFunc:
            value: 0x4
            capabilities: [CooperativeMatrixDecodeVectorNV]
            params:
            - id_ref: IdRef
      InitializationModeQualifier:
        category: enum
        values:
          InitOnDeviceReprogramALTERA:
            value: 0
            aliases: [InitOnDeviceReprogramINTEL]
            capabilities: [GlobalVariableFPGADecorationsALTERA]
          InitOnDeviceResetALTERA:
            value: 1
            aliases: [InitOnDeviceResetINTEL]
            capabilities: [GlobalVariableFPGADecorationsALTERA]
      LoadCacheControl:
        category: enum
        values:
          UncachedINTEL:
            value: 0
            capabilities: [CacheControlsINTEL]
          CachedINTEL:
            value: 1
            capabilities: [CacheControlsINTEL]
          StreamingINTEL:
            value: 2
            capabilities: [CacheControlsINTEL]
          InvalidateAfterReadINTEL:
            value: 3
            capabilities: [CacheControlsINTEL]
          ConstCachedINTEL:
            value: 4
            capabilities: [CacheControlsINTEL]
      StoreCacheControl:
        category: enum
        values:
          UncachedINTEL:
            value: 0
            capabilities: [CacheControlsINTEL]
          WriteThroughINTEL:
            value: 1
            capabilities: [CacheControlsINTEL]
          WriteBackINTEL:
            value: 2
            capabilities: [CacheControlsINTEL]
          StreamingINTEL:
            value: 3
            capabilities: [CacheControlsINTEL]
      NamedMaximumNumberOfRegisters:
        category: enum
        values:
          AutoINTEL:
            value: 0
            capabilities: [RegisterLimitsINTEL]
      MatrixMultiplyAccumulateOperands:
        category: mask
        values:
          None: 0x0
          MatrixASignedComponentsINTEL: 0x1
          MatrixBSignedComponentsINTEL: 0x2
          MatrixCBFloat16INTEL: 0x4
          MatrixResultBFloat16INTEL: 0x8
          MatrixAPackedInt8INTEL: 0x10
          MatrixBPackedInt8INTEL: 0x20
          MatrixAPackedInt4INTEL: 0x40
          MatrixBPackedInt4INTEL: 0x80
          MatrixATF32INTEL: 0x100
          MatrixBTF32INTEL: 0x200
          MatrixAPackedFloat16INTEL: 0x400
          MatrixBPackedFloat16INTEL: 0x800
          MatrixAPackedBFloat16INTEL: 0x1000
          MatrixBPackedBFloat16INTEL: 0x2000
      FPEncoding:
        category: enum
        values:
          BFloat16KHR:
            value: 0
            capabilities: [BFloat16TypeKHR]
            exponent_bits: 8
          Float8E4M3EXT:
            value: 4214
            capabilities: [Float8EXT]
            exponent_bits: 4
          Float8E5M2EXT:
            value: 4215
            capabilities: [Float8EXT]
            exponent_bits: 5
          Float6E2M3EXT:
            value: 4223
            capabilities: [Float6EXT]
            exponent_bits: 2
          Float6E3M2EXT:
            value: 4224
            capabilities: [Float6EXT]
            exponent_bits: 3
          Float4E2M1EXT:
            value: 4225
            capabilities: [Float4EXT]
            exponent_bits: 2
          Float8UnsignedE8M0EXT:
            value: 4226
            capabilities: [Float8UnsignedE8M0EXT]
          MXInt8EXT:
            value: 4227
            capabilities: [MXInt8EXT]
      CooperativeVectorMatrixLayout:
        category: enum
        values: {RowMajorNV: 0, ColumnMajorNV: 1, InferencingOptimalNV: 2, TrainingOptimalNV: 3}
      ComponentType:
        category: enum
        values:
          Float16NV: 0
          Float32NV: 1
          Float64NV: 2
          SignedInt8NV: 3
          SignedInt16NV: 4
          SignedInt32NV: 5
          SignedInt64NV: 6
          UnsignedInt8NV: 7
          UnsignedInt16NV: 8
          UnsignedInt32NV: 9
          UnsignedInt64NV: 10
          SignedInt8PackedNV: 1000491000
          UnsignedInt8PackedNV: 1000491001
          FloatE4M3NV: 1000491002
          FloatE5M2NV: 1000491003
      GatherModes:
        category: enum
        values: {Gather4x1QCOM: 0, GatherDQCOM: 1, GatherH2QCOM: 2, GatherV2QCOM: 3}
      IdResultType: result_type
      IdResult: result
      IdMemorySemantics: id
      IdScope: id
      IdRef: id
      LiteralInteger: integer
      LiteralString: string
      LiteralFloat: float
      LiteralContextDependentNumber: typed_number
      LiteralExtInstInteger: extended_opcode
      LiteralSpecConstantOpInteger: opcode
      PairLiteralIntegerIdRef:
        category: tuple
        parts:
        - first: LiteralContextDependentNumber
        - second: IdRef
      PairIdRefLiteralInteger:
        category: tuple
        parts:
        - first: IdRef
        - second: LiteralInteger
      PairIdRefIdRef:
        category: tuple
        parts:
        - first: IdRef
        - second: IdRef
      TensorOperands:
        category: mask
        values:
          NoneARM:
            value: 0x0
            capabilities: [TensorsARM]
          NontemporalARM:
            value: 0x1
            capabilities: [TensorsARM]
          OutOfBoundsValueARM:
            value: 0x2
            capabilities: [TensorsARM]
            params:
            - id_ref: IdRef
          MakeElementAvailableARM:
            value: 0x4
            capabilities: [TensorsARM]
            params:
            - id_ref: IdRef
          MakeElementVisibleARM:
            value: 0x8
            capabilities: [TensorsARM]
            params:
            - id_ref: IdRef
          NonPrivateElementARM:
            value: 0x10
            capabilities: [TensorsARM]
    instructions:
      OpNop: {opcode: 0, group: Miscellaneous, since: '1.0'}
      OpUndef:
        opcode: 1
        group: Miscellaneous
        since: '1.0'
        section: globals
        role: block_or_section
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSourceContinued:
        opcode: 2
        group: Debug
        since: '1.0'
        section: sources
        operands:
        - continued_source: LiteralString
      OpSource:
        opcode: 3
        group: Debug
        since: '1.0'
        section: sources
        operands:
        - source_language: SourceLanguage
        - version: LiteralInteger
        - file: IdRef?
        - source: LiteralString?
      OpSourceExtension:
        opcode: 4
        group: Debug
        since: '1.0'
        section: sources
        operands:
        - extension: LiteralString
      OpName:
        opcode: 5
        group: Debug
        since: '1.0'
        section: names
        role: name
        operands:
        - target: IdRef
        - name: LiteralString
      OpMemberName:
        opcode: 6
        group: Debug
        since: '1.0'
        section: names
        role: name
        operands:
        - type: IdRef
        - member: LiteralInteger
        - name: LiteralString
      OpString:
        opcode: 7
        group: Debug
        since: '1.0'
        section: sources
        operands:
        - result: IdResult
        - string: LiteralString
      OpLine:
        opcode: 8
        group: Debug
        since: '1.0'
        section: globals
        role: source_line
        operands:
        - file: IdRef
        - line: LiteralInteger
        - column: LiteralInteger
      OpExtension:
        opcode: 10
        group: Extension
        since: '1.0'
        section: extensions
        merge: at_once
        operands:
        - name: LiteralString
      OpExtInstImport:
        opcode: 11
        group: Extension
        since: '1.0'
        imports: name
        section: imports
        merge: at_once
        operands:
        - result: IdResult
        - name: LiteralString
      OpExtInst:
        opcode: 12
        group: Extension
        since: '1.0'
        section: globals
        role: anywhere
        operands:
        - result_type: IdResultType
        - result: IdResult
        - set: IdRef
        - instruction: LiteralExtInstInteger
        - operands: IdRef*
      OpMemoryModel:
        opcode: 14
        group: Mode-Setting
        since: '1.0'
        section: memory_model
        merge: at_once
        operands:
        - addressing_model: AddressingModel
        - memory_model: MemoryModel
      OpEntryPoint:
        opcode: 15
        group: Mode-Setting
        since: '1.0'
        section: entry_points
        operands:
        - execution_model: ExecutionModel
        - entry_point: IdRef
        - name: LiteralString
        - interface: IdRef*
      OpExecutionMode:
        opcode: 16
        group: Mode-Setting
        since: '1.0'
        section: execution_modes
        merge: at_once
        operands:
        - entry_point: IdRef
        - mode: ExecutionMode
      OpCapability:
        opcode: 17
        group: Mode-Setting
        since: '1.0'
        section: capabilities
        merge: at_once
        operands:
        - capability: Capability
      OpTypeVoid:
        opcode: 19
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeBool:
        opcode: 20
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeInt:
        opcode: 21
        group: Type-Declaration
        since: '1.0'
        declares: {number: integer, bits: width, signed: signedness}
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - width: LiteralInteger
        - signedness: LiteralInteger
      OpTypeFloat:
        opcode: 22
        group: Type-Declaration
        since: '1.0'
        declares: {number: float, bits: width, format: floating_point_encoding}
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - width: LiteralInteger
        - floating_point_encoding: FPEncoding?
      OpTypeVector:
        opcode: 23
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - component_type: IdRef
        - component_count: LiteralInteger
      OpTypeMatrix:
        opcode: 24
        group: Type-Declaration
        capabilities: [Matrix]
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - column_type: IdRef
        - column_count: LiteralInteger
      OpTypeImage:
        opcode: 25
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - sampled_type: IdRef
        - dim: Dim
        - depth: LiteralInteger
        - arrayed: LiteralInteger
        - ms: LiteralInteger
        - sampled: LiteralInteger
        - image_format: ImageFormat
        - access_qualifier: AccessQualifier?
      OpTypeSampler:
        opcode: 26
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeSampledImage:
        opcode: 27
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - image_type: IdRef
      OpTypeArray:
        opcode: 28
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_finish
        operands:
        - result: IdResult
        - element_type: IdRef
        - length: IdRef
      OpTypeRuntimeArray:
        opcode: 29
        group: Type-Declaration
        capabilities: [Shader]
        since: '1.0'
        section: globals
        merge: at_finish
        operands:
        - result: IdResult
        - element_type: IdRef
      OpTypeStruct:
        opcode: 30
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_finish
        operands:
        - result: IdResult
        - member_types: IdRef*
      OpTypeOpaque:
        opcode: 31
        group: Type-Declaration
        capabilities: [Kernel]
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - name: LiteralString
      OpTypePointer:
        opcode: 32
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - storage_class: StorageClass
        - type: IdRef
      OpTypeFunction:
        opcode: 33
        group: Type-Declaration
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - return_type: IdRef
        - parameter_types: IdRef*
      OpTypeEvent:
        opcode: 34
        group: Type-Declaration
        capabilities: [Kernel]
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeDeviceEvent:
        opcode: 35
        group: Type-Declaration
        capabilities: [DeviceEnqueue]
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeReserveId:
        opcode: 36
        group: Type-Declaration
        capabilities: [Pipes]
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeQueue:
        opcode: 37
        group: Type-Declaration
        capabilities: [DeviceEnqueue]
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypePipe:
        opcode: 38
        group: Type-Declaration
        capabilities: [Pipes]
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - qualifier: AccessQualifier
      OpTypeForwardPointer:
        opcode: 39
        group: Type-Declaration
        capabilities: [Addresses, PhysicalStorageBufferAddresses]
        since: '1.0'
        section: globals
        operands:
        - pointer_type: IdRef
        - storage_class: StorageClass
      OpConstantTrue:
        opcode: 41
        group: Constant-Creation
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpConstantFalse:
        opcode: 42
        group: Constant-Creation
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpConstant:
        opcode: 43
        group: Constant-Creation
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: LiteralContextDependentNumber
      OpConstantComposite:
        opcode: 44
        group: Constant-Creation
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
        - constituents: IdRef*
      OpConstantSampler:
        opcode: 45
        group: Constant-Creation
        capabilities: [LiteralSampler]
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampler_addressing_mode: SamplerAddressingMode
        - param: LiteralInteger
        - sampler_filter_mode: SamplerFilterMode
      OpConstantNull:
        opcode: 46
        group: Constant-Creation
        since: '1.0'
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSpecConstantTrue:
        opcode: 48
        group: Constant-Creation
        since: '1.0'
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSpecConstantFalse:
        opcode: 49
        group: Constant-Creation
        since: '1.0'
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSpecConstant:
        opcode: 50
        group: Constant-Creation
        since: '1.0'
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: LiteralContextDependentNumber
      OpSpecConstantComposite:
        opcode: 51
        group: Constant-Creation
        since: '1.0'
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - constituents: IdRef*
      OpSpecConstantOp:
        opcode: 52
        group: Constant-Creation
        since: '1.0'
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - opcode: LiteralSpecConstantOpInteger
      OpFunction:
        opcode: 54
        group: Function
        since: '1.0'
        section: functions
        role: opens_function
        operands:
        - result_type: IdResultType
        - result: IdResult
        - function_control: FunctionControl
        - function_type: IdRef
      OpFunctionParameter:
        opcode: 55
        group: Function
        since: '1.0'
        role: parameter
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpFunctionEnd: {opcode: 56, group: Function, since: '1.0', role: closes_function}
      OpFunctionCall:
        opcode: 57
        group: Function
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - function: IdRef
        - arguments: IdRef*
      OpVariable:
        opcode: 59
        group: Memory
        since: '1.0'
        section: globals
        role: variable
        local_if: {operand: storage_class, equals: Function}
        operands:
        - result_type: IdResultType
        - result: IdResult
        - storage_class: StorageClass
        - initializer: IdRef?
      OpImageTexelPointer:
        opcode: 60
        group: Memory
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
        - sample: IdRef
      OpLoad:
        opcode: 61
        group: Memory
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory_access: MemoryAccess?
      OpStore:
        opcode: 62
        group: Memory
        since: '1.0'
        operands:
        - pointer: IdRef
        - object: IdRef
        - memory_access: MemoryAccess?
      OpCopyMemory:
        opcode: 63
        group: Memory
        since: '1.0'
        operands:
        - target: IdRef
        - source: IdRef
        - memory_access: MemoryAccess?
        - memory_access_2: MemoryAccess?
      OpCopyMemorySized:
        opcode: 64
        group: Memory
        capabilities: [Addresses, UntypedPointersKHR]
        since: '1.0'
        operands:
        - target: IdRef
        - source: IdRef
        - size: IdRef
        - memory_access: MemoryAccess?
        - memory_access_2: MemoryAccess?
      OpAccessChain:
        opcode: 65
        group: Memory
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - indexes: IdRef*
      OpInBoundsAccessChain:
        opcode: 66
        group: Memory
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - indexes: IdRef*
      OpPtrAccessChain:
        opcode: 67
        group: Memory
        capabilities:
        - Addresses
        - VariablePointers
        - VariablePointersStorageBuffer
        - PhysicalStorageBufferAddresses
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - element: IdRef
        - indexes: IdRef*
      OpArrayLength:
        opcode: 68
        group: Memory
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - structure: IdRef
        - array_member: LiteralInteger
      OpGenericPtrMemSemantics:
        opcode: 69
        group: Memory
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
      OpInBoundsPtrAccessChain:
        opcode: 70
        group: Memory
        capabilities: [Addresses]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - element: IdRef
        - indexes: IdRef*
      OpDecorate:
        opcode: 71
        group: Annotation
        since: '1.0'
        section: annotations
        role: decoration
        merge: at_once
        operands:
        - target: IdRef
        - decoration: Decoration
      OpMemberDecorate:
        opcode: 72
        group: Annotation
        since: '1.0'
        section: annotations
        role: decoration
        merge: at_once
        operands:
        - structure_type: IdRef
        - member: LiteralInteger
        - decoration: Decoration
      OpDecorationGroup:
        opcode: 73
        group: Annotation
        since: '1.0'
        section: annotations
        operands:
        - result: IdResult
      OpGroupDecorate:
        opcode: 74
        group: Annotation
        since: '1.0'
        section: annotations
        role: decoration
        merge: at_once
        operands:
        - decoration_group: IdRef
        - targets: IdRef*
      OpGroupMemberDecorate:
        opcode: 75
        group: Annotation
        since: '1.0'
        section: annotations
        role: decoration
        merge: at_once
        operands:
        - decoration_group: IdRef
        - targets: PairIdRefLiteralInteger*
      OpVectorExtractDynamic:
        opcode: 77
        group: Composite
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector: IdRef
        - index: IdRef
      OpVectorInsertDynamic:
        opcode: 78
        group: Composite
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector: IdRef
        - component: IdRef
        - index: IdRef
      OpVectorShuffle:
        opcode: 79
        group: Composite
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - components: LiteralInteger*
      OpCompositeConstruct:
        opcode: 80
        group: Composite
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - constituents: IdRef*
      OpCompositeExtract:
        opcode: 81
        group: Composite
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - composite: IdRef
        - indexes: LiteralInteger*
      OpCompositeInsert:
        opcode: 82
        group: Composite
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - object: IdRef
        - composite: IdRef
        - indexes: LiteralInteger*
      OpCopyObject:
        opcode: 83
        group: Composite
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpTranspose:
        opcode: 84
        group: Composite
        capabilities: [Matrix]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - matrix: IdRef
      OpSampledImage:
        opcode: 86
        group: Image
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - sampler: IdRef
      OpImageSampleImplicitLod:
        opcode: 87
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands?
      OpImageSampleExplicitLod:
        opcode: 88
        group: Image
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands
      OpImageSampleDrefImplicitLod:
        opcode: 89
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands?
      OpImageSampleDrefExplicitLod:
        opcode: 90
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands
      OpImageSampleProjImplicitLod:
        opcode: 91
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands?
      OpImageSampleProjExplicitLod:
        opcode: 92
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands
      OpImageSampleProjDrefImplicitLod:
        opcode: 93
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands?
      OpImageSampleProjDrefExplicitLod:
        opcode: 94
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands
      OpImageFetch:
        opcode: 95
        group: Image
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands?
      OpImageGather:
        opcode: 96
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - component: IdRef
        - image_operands: ImageOperands?
      OpImageDrefGather:
        opcode: 97
        group: Image
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands?
      OpImageRead:
        opcode: 98
        group: Image
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands?
      OpImageWrite:
        opcode: 99
        group: Image
        since: '1.0'
        operands:
        - image: IdRef
        - coordinate: IdRef
        - texel: IdRef
        - image_operands: ImageOperands?
      OpImage:
        opcode: 100
        group: Image
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
      OpImageQueryFormat:
        opcode: 101
        group: Image
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
      OpImageQueryOrder:
        opcode: 102
        group: Image
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
      OpImageQuerySizeLod:
        opcode: 103
        group: Image
        capabilities: [Kernel, ImageQuery]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - level_of_detail: IdRef
      OpImageQuerySize:
        opcode: 104
        group: Image
        capabilities: [Kernel, ImageQuery]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
      OpImageQueryLod:
        opcode: 105
        group: Image
        capabilities: [ImageQuery]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
      OpImageQueryLevels:
        opcode: 106
        group: Image
        capabilities: [Kernel, ImageQuery]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
      OpImageQuerySamples:
        opcode: 107
        group: Image
        capabilities: [Kernel, ImageQuery]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
      OpConvertFToU:
        opcode: 109
        group: Conversion
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - float_value: IdRef
      OpConvertFToS:
        opcode: 110
        group: Conversion
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - float_value: IdRef
      OpConvertSToF:
        opcode: 111
        group: Conversion
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - signed_value: IdRef
      OpConvertUToF:
        opcode: 112
        group: Conversion
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - unsigned_value: IdRef
      OpUConvert:
        opcode: 113
        group: Conversion
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - unsigned_value: IdRef
      OpSConvert:
        opcode: 114
        group: Conversion
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - signed_value: IdRef
      OpFConvert:
        opcode: 115
        group: Conversion
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - float_value: IdRef
      OpQuantizeToF16:
        opcode: 116
        group: Conversion
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
      OpConvertPtrToU:
        opcode: 117
        group: Conversion
        capabilities: [Addresses, PhysicalStorageBufferAddresses]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
      OpSatConvertSToU:
        opcode: 118
        group: Conversion
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - signed_value: IdRef
      OpSatConvertUToS:
        opcode: 119
        group: Conversion
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - unsigned_value: IdRef
      OpConvertUToPtr:
        opcode: 120
        group: Conversion
        capabilities: [Addresses, PhysicalStorageBufferAddresses]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - integer_value: IdRef
      OpPtrCastToGeneric:
        opcode: 121
        group: Conversion
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
      OpGenericCastToPtr:
        opcode: 122
        group: Conversion
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
      OpGenericCastToPtrExplicit:
        opcode: 123
        group: Conversion
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - storage: StorageClass
      OpBitcast:
        opcode: 124
        group: Conversion
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpSNegate:
        opcode: 126
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpFNegate:
        opcode: 127
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpIAdd:
        opcode: 128
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFAdd:
        opcode: 129
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpISub:
        opcode: 130
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFSub:
        opcode: 131
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpIMul:
        opcode: 132
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFMul:
        opcode: 133
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUDiv:
        opcode: 134
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpSDiv:
        opcode: 135
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFDiv:
        opcode: 136
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUMod:
        opcode: 137
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpSRem:
        opcode: 138
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpSMod:
        opcode: 139
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFRem:
        opcode: 140
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFMod:
        opcode: 141
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpVectorTimesScalar:
        opcode: 142
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector: IdRef
        - scalar: IdRef
      OpMatrixTimesScalar:
        opcode: 143
        group: Arithmetic
        capabilities: [Matrix]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - matrix: IdRef
        - scalar: IdRef
      OpVectorTimesMatrix:
        opcode: 144
        group: Arithmetic
        capabilities: [Matrix]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector: IdRef
        - matrix: IdRef
      OpMatrixTimesVector:
        opcode: 145
        group: Arithmetic
        capabilities: [Matrix]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - matrix: IdRef
        - vector: IdRef
      OpMatrixTimesMatrix:
        opcode: 146
        group: Arithmetic
        capabilities: [Matrix]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - left_matrix: IdRef
        - right_matrix: IdRef
      OpOuterProduct:
        opcode: 147
        group: Arithmetic
        capabilities: [Matrix]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
      OpDot:
        opcode: 148
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
      OpIAddCarry:
        opcode: 149
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpISubBorrow:
        opcode: 150
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUMulExtended:
        opcode: 151
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpSMulExtended:
        opcode: 152
        group: Arithmetic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpAny:
        opcode: 154
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector: IdRef
      OpAll:
        opcode: 155
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector: IdRef
      OpIsNan:
        opcode: 156
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - x: IdRef
      OpIsInf:
        opcode: 157
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - x: IdRef
      OpIsFinite:
        opcode: 158
        group: Relational_and_Logical
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - x: IdRef
      OpIsNormal:
        opcode: 159
        group: Relational_and_Logical
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - x: IdRef
      OpSignBitSet:
        opcode: 160
        group: Relational_and_Logical
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - x: IdRef
      OpLessOrGreater:
        opcode: 161
        group: Relational_and_Logical
        capabilities: [Kernel]
        since: '1.0'
        until: '1.5'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - x: IdRef
        - y: IdRef
      OpOrdered:
        opcode: 162
        group: Relational_and_Logical
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - x: IdRef
        - y: IdRef
      OpUnordered:
        opcode: 163
        group: Relational_and_Logical
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - x: IdRef
        - y: IdRef
      OpLogicalEqual:
        opcode: 164
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpLogicalNotEqual:
        opcode: 165
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpLogicalOr:
        opcode: 166
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpLogicalAnd:
        opcode: 167
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpLogicalNot:
        opcode: 168
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpSelect:
        opcode: 169
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - condition: IdRef
        - object_1: IdRef
        - object_2: IdRef
      OpIEqual:
        opcode: 170
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpINotEqual:
        opcode: 171
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUGreaterThan:
        opcode: 172
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpSGreaterThan:
        opcode: 173
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUGreaterThanEqual:
        opcode: 174
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpSGreaterThanEqual:
        opcode: 175
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpULessThan:
        opcode: 176
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpSLessThan:
        opcode: 177
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpULessThanEqual:
        opcode: 178
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpSLessThanEqual:
        opcode: 179
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFOrdEqual:
        opcode: 180
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFUnordEqual:
        opcode: 181
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFOrdNotEqual:
        opcode: 182
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFUnordNotEqual:
        opcode: 183
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFOrdLessThan:
        opcode: 184
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFUnordLessThan:
        opcode: 185
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFOrdGreaterThan:
        opcode: 186
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFUnordGreaterThan:
        opcode: 187
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFOrdLessThanEqual:
        opcode: 188
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFUnordLessThanEqual:
        opcode: 189
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFOrdGreaterThanEqual:
        opcode: 190
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpFUnordGreaterThanEqual:
        opcode: 191
        group: Relational_and_Logical
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpShiftRightLogical:
        opcode: 194
        group: Bit
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - shift: IdRef
      OpShiftRightArithmetic:
        opcode: 195
        group: Bit
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - shift: IdRef
      OpShiftLeftLogical:
        opcode: 196
        group: Bit
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - shift: IdRef
      OpBitwiseOr:
        opcode: 197
        group: Bit
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpBitwiseXor:
        opcode: 198
        group: Bit
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpBitwiseAnd:
        opcode: 199
        group: Bit
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpNot:
        opcode: 200
        group: Bit
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpBitFieldInsert:
        opcode: 201
        group: Bit
        capabilities: [Shader, BitInstructions]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - insert: IdRef
        - offset: IdRef
        - count: IdRef
      OpBitFieldSExtract:
        opcode: 202
        group: Bit
        capabilities: [Shader, BitInstructions]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - offset: IdRef
        - count: IdRef
      OpBitFieldUExtract:
        opcode: 203
        group: Bit
        capabilities: [Shader, BitInstructions]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - offset: IdRef
        - count: IdRef
      OpBitReverse:
        opcode: 204
        group: Bit
        capabilities: [Shader, BitInstructions]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
      OpBitCount:
        opcode: 205
        group: Bit
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
      OpDPdx:
        opcode: 207
        group: Derivative
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpDPdy:
        opcode: 208
        group: Derivative
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpFwidth:
        opcode: 209
        group: Derivative
        capabilities: [Shader]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpDPdxFine:
        opcode: 210
        group: Derivative
        capabilities: [DerivativeControl]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpDPdyFine:
        opcode: 211
        group: Derivative
        capabilities: [DerivativeControl]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpFwidthFine:
        opcode: 212
        group: Derivative
        capabilities: [DerivativeControl]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpDPdxCoarse:
        opcode: 213
        group: Derivative
        capabilities: [DerivativeControl]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpDPdyCoarse:
        opcode: 214
        group: Derivative
        capabilities: [DerivativeControl]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpFwidthCoarse:
        opcode: 215
        group: Derivative
        capabilities: [DerivativeControl]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - p: IdRef
      OpEmitVertex:
        opcode: 218
        group: Primitive
        capabilities: [Geometry]
        since: '1.0'
      OpEndPrimitive:
        opcode: 219
        group: Primitive
        capabilities: [Geometry]
        since: '1.0'
      OpEmitStreamVertex:
        opcode: 220
        group: Primitive
        capabilities: [GeometryStreams]
        since: '1.0'
        operands:
        - stream: IdRef
      OpEndStreamPrimitive:
        opcode: 221
        group: Primitive
        capabilities: [GeometryStreams]
        since: '1.0'
        operands:
        - stream: IdRef
      OpControlBarrier:
        opcode: 224
        group: Barrier
        since: '1.0'
        operands:
        - execution: IdScope
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpMemoryBarrier:
        opcode: 225
        group: Barrier
        since: '1.0'
        operands:
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpAtomicLoad:
        opcode: 227
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpAtomicStore:
        opcode: 228
        group: Atomic
        since: '1.0'
        operands:
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicExchange:
        opcode: 229
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicCompareExchange:
        opcode: 230
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - equal: IdMemorySemantics
        - unequal: IdMemorySemantics
        - value: IdRef
        - comparator: IdRef
      OpAtomicCompareExchangeWeak:
        opcode: 231
        group: Atomic
        capabilities: [Kernel]
        since: '1.0'
        until: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - equal: IdMemorySemantics
        - unequal: IdMemorySemantics
        - value: IdRef
        - comparator: IdRef
      OpAtomicIIncrement:
        opcode: 232
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpAtomicIDecrement:
        opcode: 233
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpAtomicIAdd:
        opcode: 234
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicISub:
        opcode: 235
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicSMin:
        opcode: 236
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicUMin:
        opcode: 237
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicSMax:
        opcode: 238
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicUMax:
        opcode: 239
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicAnd:
        opcode: 240
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicOr:
        opcode: 241
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicXor:
        opcode: 242
        group: Atomic
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpPhi:
        opcode: 245
        group: Control-Flow
        since: '1.0'
        role: phi
        operands:
        - result_type: IdResultType
        - result: IdResult
        - variables: PairIdRefIdRef*
      OpLoopMerge:
        opcode: 246
        group: Control-Flow
        since: '1.0'
        role: precedes_terminator
        operands:
        - merge_block: IdRef
        - continue_target: IdRef
        - loop_control: LoopControl
      OpSelectionMerge:
        opcode: 247
        group: Control-Flow
        since: '1.0'
        role: precedes_terminator
        operands:
        - merge_block: IdRef
        - selection_control: SelectionControl
      OpLabel:
        opcode: 248
        group: Control-Flow
        since: '1.0'
        role: opens_block
        operands:
        - result: IdResult
      OpBranch:
        opcode: 249
        group: Control-Flow
        since: '1.0'
        role: closes_block
        operands:
        - target_label: IdRef
      OpBranchConditional:
        opcode: 250
        group: Control-Flow
        since: '1.0'
        role: closes_block
        operands:
        - condition: IdRef
        - true_label: IdRef
        - false_label: IdRef
        - branch_weights: LiteralInteger*
      OpSwitch:
        opcode: 251
        group: Control-Flow
        since: '1.0'
        role: closes_block
        operands:
        - selector: IdRef
        - default: IdRef
        - target: PairLiteralIntegerIdRef*
      OpKill:
        opcode: 252
        group: Control-Flow
        capabilities: [Shader]
        since: '1.0'
        role: closes_block
      OpReturn: {opcode: 253, group: Control-Flow, since: '1.0', role: closes_block}
      OpReturnValue:
        opcode: 254
        group: Control-Flow
        since: '1.0'
        role: closes_block
        operands:
        - value: IdRef
      OpUnreachable: {opcode: 255, group: Control-Flow, since: '1.0', role: closes_block}
      OpLifetimeStart:
        opcode: 256
        group: Control-Flow
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - pointer: IdRef
        - size: LiteralInteger
      OpLifetimeStop:
        opcode: 257
        group: Control-Flow
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - pointer: IdRef
        - size: LiteralInteger
      OpGroupAsyncCopy:
        opcode: 259
        group: Group
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - destination: IdRef
        - source: IdRef
        - num_elements: IdRef
        - stride: IdRef
        - event: IdRef
      OpGroupWaitEvents:
        opcode: 260
        group: Group
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - execution: IdScope
        - num_events: IdRef
        - events_list: IdRef
      OpGroupAll:
        opcode: 261
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - predicate: IdRef
      OpGroupAny:
        opcode: 262
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - predicate: IdRef
      OpGroupBroadcast:
        opcode: 263
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - local_id: IdRef
      OpGroupIAdd:
        opcode: 264
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupFAdd:
        opcode: 265
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupFMin:
        opcode: 266
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupUMin:
        opcode: 267
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupSMin:
        opcode: 268
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupFMax:
        opcode: 269
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupUMax:
        opcode: 270
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupSMax:
        opcode: 271
        group: Group
        capabilities: [Groups]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpReadPipe:
        opcode: 274
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe: IdRef
        - pointer: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpWritePipe:
        opcode: 275
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe: IdRef
        - pointer: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpReservedReadPipe:
        opcode: 276
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe: IdRef
        - reserve_id: IdRef
        - index: IdRef
        - pointer: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpReservedWritePipe:
        opcode: 277
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe: IdRef
        - reserve_id: IdRef
        - index: IdRef
        - pointer: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpReserveReadPipePackets:
        opcode: 278
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe: IdRef
        - num_packets: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpReserveWritePipePackets:
        opcode: 279
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe: IdRef
        - num_packets: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpCommitReadPipe:
        opcode: 280
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - pipe: IdRef
        - reserve_id: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpCommitWritePipe:
        opcode: 281
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - pipe: IdRef
        - reserve_id: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpIsValidReserveId:
        opcode: 282
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - reserve_id: IdRef
      OpGetNumPipePackets:
        opcode: 283
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpGetMaxPipePackets:
        opcode: 284
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpGroupReserveReadPipePackets:
        opcode: 285
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - pipe: IdRef
        - num_packets: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpGroupReserveWritePipePackets:
        opcode: 286
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - pipe: IdRef
        - num_packets: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpGroupCommitReadPipe:
        opcode: 287
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - execution: IdScope
        - pipe: IdRef
        - reserve_id: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpGroupCommitWritePipe:
        opcode: 288
        group: Pipe
        capabilities: [Pipes]
        since: '1.0'
        operands:
        - execution: IdScope
        - pipe: IdRef
        - reserve_id: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpEnqueueMarker:
        opcode: 291
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - queue: IdRef
        - num_events: IdRef
        - wait_events: IdRef
        - ret_event: IdRef
      OpEnqueueKernel:
        opcode: 292
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - queue: IdRef
        - flags: IdRef
        - nd_range: IdRef
        - num_events: IdRef
        - wait_events: IdRef
        - ret_event: IdRef
        - invoke: IdRef
        - param: IdRef
        - param_size: IdRef
        - param_align: IdRef
        - local_size: IdRef*
      OpGetKernelNDrangeSubGroupCount:
        opcode: 293
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - nd_range: IdRef
        - invoke: IdRef
        - param: IdRef
        - param_size: IdRef
        - param_align: IdRef
      OpGetKernelNDrangeMaxSubGroupSize:
        opcode: 294
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - nd_range: IdRef
        - invoke: IdRef
        - param: IdRef
        - param_size: IdRef
        - param_align: IdRef
      OpGetKernelWorkGroupSize:
        opcode: 295
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - invoke: IdRef
        - param: IdRef
        - param_size: IdRef
        - param_align: IdRef
      OpGetKernelPreferredWorkGroupSizeMultiple:
        opcode: 296
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - invoke: IdRef
        - param: IdRef
        - param_size: IdRef
        - param_align: IdRef
      OpRetainEvent:
        opcode: 297
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - event: IdRef
      OpReleaseEvent:
        opcode: 298
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - event: IdRef
      OpCreateUserEvent:
        opcode: 299
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpIsValidEvent:
        opcode: 300
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - event: IdRef
      OpSetUserEventStatus:
        opcode: 301
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - event: IdRef
        - status: IdRef
      OpCaptureEventProfilingInfo:
        opcode: 302
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - event: IdRef
        - profiling_info: IdRef
        - value: IdRef
      OpGetDefaultQueue:
        opcode: 303
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpBuildNDRange:
        opcode: 304
        group: Device-Side_Enqueue
        capabilities: [DeviceEnqueue]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - global_work_size: IdRef
        - local_work_size: IdRef
        - global_work_offset: IdRef
      OpImageSparseSampleImplicitLod:
        opcode: 305
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands?
      OpImageSparseSampleExplicitLod:
        opcode: 306
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands
      OpImageSparseSampleDrefImplicitLod:
        opcode: 307
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands?
      OpImageSparseSampleDrefExplicitLod:
        opcode: 308
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands
      OpImageSparseSampleProjImplicitLod:
        opcode: 309
        group: Image
        capabilities: [SparseResidency]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands?
      OpImageSparseSampleProjExplicitLod:
        opcode: 310
        group: Image
        capabilities: [SparseResidency]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands
      OpImageSparseSampleProjDrefImplicitLod:
        opcode: 311
        group: Image
        capabilities: [SparseResidency]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands?
      OpImageSparseSampleProjDrefExplicitLod:
        opcode: 312
        group: Image
        capabilities: [SparseResidency]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands
      OpImageSparseFetch:
        opcode: 313
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands?
      OpImageSparseGather:
        opcode: 314
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - component: IdRef
        - image_operands: ImageOperands?
      OpImageSparseDrefGather:
        opcode: 315
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - d_ref: IdRef
        - image_operands: ImageOperands?
      OpImageSparseTexelsResident:
        opcode: 316
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - resident_code: IdRef
      OpNoLine:
        opcode: 317
        group: Debug
        since: '1.0'
        section: globals
        role: source_line
      OpAtomicFlagTestAndSet:
        opcode: 318
        group: Atomic
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpAtomicFlagClear:
        opcode: 319
        group: Atomic
        capabilities: [Kernel]
        since: '1.0'
        operands:
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpImageSparseRead:
        opcode: 320
        group: Image
        capabilities: [SparseResidency]
        since: '1.0'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
        - image_operands: ImageOperands?
      OpSizeOf:
        opcode: 321
        group: Miscellaneous
        capabilities: [Addresses]
        since: '1.1'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
      OpTypePipeStorage:
        opcode: 322
        group: Type-Declaration
        capabilities: [PipeStorage]
        since: '1.1'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpConstantPipeStorage:
        opcode: 323
        group: Pipe
        capabilities: [PipeStorage]
        since: '1.1'
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - packet_size: LiteralInteger
        - packet_alignment: LiteralInteger
        - capacity: LiteralInteger
      OpCreatePipeFromPipeStorage:
        opcode: 324
        group: Pipe
        capabilities: [PipeStorage]
        since: '1.1'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pipe_storage: IdRef
      OpGetKernelLocalSizeForSubgroupCount:
        opcode: 325
        group: Device-Side_Enqueue
        capabilities: [SubgroupDispatch]
        since: '1.1'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - subgroup_count: IdRef
        - invoke: IdRef
        - param: IdRef
        - param_size: IdRef
        - param_align: IdRef
      OpGetKernelMaxNumSubgroups:
        opcode: 326
        group: Device-Side_Enqueue
        capabilities: [SubgroupDispatch]
        since: '1.1'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - invoke: IdRef
        - param: IdRef
        - param_size: IdRef
        - param_align: IdRef
      OpTypeNamedBarrier:
        opcode: 327
        group: Type-Declaration
        capabilities: [NamedBarrier]
        since: '1.1'
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpNamedBarrierInitialize:
        opcode: 328
        group: Barrier
        capabilities: [NamedBarrier]
        since: '1.1'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - subgroup_count: IdRef
      OpMemoryNamedBarrier:
        opcode: 329
        group: Barrier
        capabilities: [NamedBarrier]
        since: '1.1'
        operands:
        - named_barrier: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpModuleProcessed:
        opcode: 330
        group: Debug
        since: '1.1'
        section: processes
        operands:
        - process: LiteralString
      OpExecutionModeId:
        opcode: 331
        group: Mode-Setting
        since: '1.2'
        section: execution_modes
        merge: at_once
        operands:
        - entry_point: IdRef
        - mode: ExecutionMode
      OpDecorateId:
        opcode: 332
        group: Annotation
        extensions: [SPV_GOOGLE_hlsl_functionality1]
        since: '1.2'
        section: annotations
        role: decoration
        merge: at_once
        operands:
        - target: IdRef
        - decoration: Decoration
      OpGroupNonUniformElect:
        opcode: 333
        group: Non-Uniform
        capabilities: [GroupNonUniform]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
      OpGroupNonUniformAll:
        opcode: 334
        group: Non-Uniform
        capabilities: [GroupNonUniformVote]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - predicate: IdRef
      OpGroupNonUniformAny:
        opcode: 335
        group: Non-Uniform
        capabilities: [GroupNonUniformVote]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - predicate: IdRef
      OpGroupNonUniformAllEqual:
        opcode: 336
        group: Non-Uniform
        capabilities: [GroupNonUniformVote]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
      OpGroupNonUniformBroadcast:
        opcode: 337
        group: Non-Uniform
        capabilities: [GroupNonUniformBallot]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - invocation_id: IdRef
      OpGroupNonUniformBroadcastFirst:
        opcode: 338
        group: Non-Uniform
        capabilities: [GroupNonUniformBallot]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
      OpGroupNonUniformBallot:
        opcode: 339
        group: Non-Uniform
        capabilities: [GroupNonUniformBallot]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - predicate: IdRef
      OpGroupNonUniformInverseBallot:
        opcode: 340
        group: Non-Uniform
        capabilities: [GroupNonUniformBallot]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
      OpGroupNonUniformBallotBitExtract:
        opcode: 341
        group: Non-Uniform
        capabilities: [GroupNonUniformBallot]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - index: IdRef
      OpGroupNonUniformBallotBitCount:
        opcode: 342
        group: Non-Uniform
        capabilities: [GroupNonUniformBallot]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
      OpGroupNonUniformBallotFindLSB:
        opcode: 343
        group: Non-Uniform
        capabilities: [GroupNonUniformBallot]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
      OpGroupNonUniformBallotFindMSB:
        opcode: 344
        group: Non-Uniform
        capabilities: [GroupNonUniformBallot]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
      OpGroupNonUniformShuffle:
        opcode: 345
        group: Non-Uniform
        capabilities: [GroupNonUniformShuffle]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - invocation_id: IdRef
      OpGroupNonUniformShuffleXor:
        opcode: 346
        group: Non-Uniform
        capabilities: [GroupNonUniformShuffle]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - mask: IdRef
      OpGroupNonUniformShuffleUp:
        opcode: 347
        group: Non-Uniform
        capabilities: [GroupNonUniformShuffleRelative]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - delta: IdRef
      OpGroupNonUniformShuffleDown:
        opcode: 348
        group: Non-Uniform
        capabilities: [GroupNonUniformShuffleRelative]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - delta: IdRef
      OpGroupNonUniformIAdd:
        opcode: 349
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformFAdd:
        opcode: 350
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformIMul:
        opcode: 351
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformFMul:
        opcode: 352
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformSMin:
        opcode: 353
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformUMin:
        opcode: 354
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformFMin:
        opcode: 355
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformSMax:
        opcode: 356
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformUMax:
        opcode: 357
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformFMax:
        opcode: 358
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformBitwiseAnd:
        opcode: 359
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformBitwiseOr:
        opcode: 360
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformBitwiseXor:
        opcode: 361
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformLogicalAnd:
        opcode: 362
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformLogicalOr:
        opcode: 363
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformLogicalXor:
        opcode: 364
        group: Non-Uniform
        capabilities:
        - GroupNonUniformArithmetic
        - GroupNonUniformClustered
        - GroupNonUniformPartitionedEXT
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - value: IdRef
        - cluster_size: IdRef?
      OpGroupNonUniformQuadBroadcast:
        opcode: 365
        group: Non-Uniform
        capabilities: [GroupNonUniformQuad]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - index: IdRef
      OpGroupNonUniformQuadSwap:
        opcode: 366
        group: Non-Uniform
        capabilities: [GroupNonUniformQuad]
        since: '1.3'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - direction: IdRef
      OpCopyLogical:
        opcode: 400
        group: Composite
        since: '1.4'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpPtrEqual:
        opcode: 401
        group: Memory
        since: '1.4'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpPtrNotEqual:
        opcode: 402
        group: Memory
        since: '1.4'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpPtrDiff:
        opcode: 403
        group: Memory
        capabilities: [Addresses, VariablePointers, VariablePointersStorageBuffer]
        since: '1.4'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpColorAttachmentReadEXT:
        opcode: 4160
        group: Image
        capabilities: [TileImageColorReadAccessEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - attachment: IdRef
        - sample: IdRef?
      OpDepthAttachmentReadEXT:
        opcode: 4161
        group: Image
        capabilities: [TileImageDepthReadAccessEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sample: IdRef?
      OpStencilAttachmentReadEXT:
        opcode: 4162
        group: Image
        capabilities: [TileImageStencilReadAccessEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sample: IdRef?
      OpTypeTensorARM:
        opcode: 4163
        group: Type-Declaration
        capabilities: [TensorsARM]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - element_type: IdRef
        - rank: IdRef?
        - shape: IdRef?
      OpTensorReadARM:
        opcode: 4164
        group: Tensor
        capabilities: [TensorsARM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor: IdRef
        - coordinates: IdRef
        - tensor_operands: TensorOperands?
      OpTensorWriteARM:
        opcode: 4165
        group: Tensor
        capabilities: [TensorsARM]
        operands:
        - tensor: IdRef
        - coordinates: IdRef
        - object: IdRef
        - tensor_operands: TensorOperands?
      OpTensorQuerySizeARM:
        opcode: 4166
        group: Tensor
        capabilities: [TensorsARM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor: IdRef
        - dimension: IdRef
      OpGraphConstantARM:
        opcode: 4181
        group: Graph
        capabilities: [GraphARM]
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - graph_constant_id: LiteralInteger
      OpGraphEntryPointARM:
        opcode: 4182
        group: Graph
        capabilities: [GraphARM]
        section: graphs
        operands:
        - graph: IdRef
        - name: LiteralString
        - interface: IdRef*
      OpGraphARM:
        opcode: 4183
        group: Graph
        capabilities: [GraphARM]
        section: graphs
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpGraphInputARM:
        opcode: 4184
        group: Graph
        capabilities: [GraphARM]
        section: graphs
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input_index: IdRef
        - element_index: IdRef*
      OpGraphSetOutputARM:
        opcode: 4185
        group: Graph
        capabilities: [GraphARM]
        section: graphs
        operands:
        - value: IdRef
        - output_index: IdRef
        - element_index: IdRef*
      OpGraphEndARM:
        opcode: 4186
        group: Graph
        capabilities: [GraphARM]
        section: graphs
      OpTypeGraphARM:
        opcode: 4190
        group: Type-Declaration
        capabilities: [GraphARM]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - num_inputs: LiteralInteger
        - in_out_types: IdRef*
      OpBitcastExtractEXT:
        opcode: 4195
        group: Conversion
        capabilities: [BitcastExtractEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - offset: IdRef
      OpTerminateInvocation:
        opcode: 4416
        group: Control-Flow
        capabilities: [Shader]
        extensions: [SPV_KHR_terminate_invocation]
        since: '1.6'
        role: closes_block
      OpTypeUntypedPointerKHR:
        opcode: 4417
        group: Type-Declaration
        capabilities: [UntypedPointersKHR]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - storage_class: StorageClass
      OpUntypedVariableKHR:
        opcode: 4418
        group: Memory
        capabilities: [UntypedPointersKHR]
        section: globals
        role: variable
        local_if: {operand: storage_class, equals: Function}
        operands:
        - result_type: IdResultType
        - result: IdResult
        - storage_class: StorageClass
        - data_type: IdRef?
        - initializer: IdRef?
      OpUntypedAccessChainKHR:
        opcode: 4419
        group: Memory
        capabilities: [UntypedPointersKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base_type: IdRef
        - base: IdRef
        - indexes: IdRef*
      OpUntypedInBoundsAccessChainKHR:
        opcode: 4420
        group: Memory
        capabilities: [UntypedPointersKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base_type: IdRef
        - base: IdRef
        - indexes: IdRef*
      OpSubgroupBallotKHR:
        opcode: 4421
        group: Group
        capabilities: [SubgroupBallotKHR]
        extensions: [SPV_KHR_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - predicate: IdRef
      OpSubgroupFirstInvocationKHR:
        opcode: 4422
        group: Group
        capabilities: [SubgroupBallotKHR]
        extensions: [SPV_KHR_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
      OpUntypedPtrAccessChainKHR:
        opcode: 4423
        group: Memory
        capabilities: [UntypedPointersKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base_type: IdRef
        - base: IdRef
        - element: IdRef
        - indexes: IdRef*
      OpUntypedInBoundsPtrAccessChainKHR:
        opcode: 4424
        group: Memory
        capabilities: [UntypedPointersKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base_type: IdRef
        - base: IdRef
        - element: IdRef
        - indexes: IdRef*
      OpUntypedArrayLengthKHR:
        opcode: 4425
        group: Memory
        capabilities: [UntypedPointersKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - structure: IdRef
        - pointer: IdRef
        - array_member: LiteralInteger
      OpUntypedPrefetchKHR:
        opcode: 4426
        group: Memory
        capabilities: [UntypedPointersKHR]
        operands:
        - pointer_type: IdRef
        - num_bytes: IdRef
        - rw: IdRef?
        - locality: IdRef?
        - cache_type: IdRef?
      OpFmaKHR:
        opcode: 4427
        group: Arithmetic
        capabilities: [FMAKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
        - operand_3: IdRef
      OpSubgroupAllKHR:
        opcode: 4428
        group: Group
        capabilities: [SubgroupVoteKHR]
        extensions: [SPV_KHR_subgroup_vote]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - predicate: IdRef
      OpSubgroupAnyKHR:
        opcode: 4429
        group: Group
        capabilities: [SubgroupVoteKHR]
        extensions: [SPV_KHR_subgroup_vote]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - predicate: IdRef
      OpSubgroupAllEqualKHR:
        opcode: 4430
        group: Group
        capabilities: [SubgroupVoteKHR]
        extensions: [SPV_KHR_subgroup_vote]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - predicate: IdRef
      OpGroupNonUniformRotateKHR:
        opcode: 4431
        group: Group
        capabilities: [GroupNonUniformRotateKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - value: IdRef
        - delta: IdRef
        - cluster_size: IdRef?
      OpSubgroupReadInvocationKHR:
        opcode: 4432
        group: Group
        capabilities: [SubgroupBallotKHR]
        extensions: [SPV_KHR_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
        - index: IdRef
      OpExtInstWithForwardRefsKHR:
        opcode: 4433
        group: Extension
        extensions: [SPV_KHR_relaxed_extended_instruction]
        section: globals
        role: anywhere
        operands:
        - result_type: IdResultType
        - result: IdResult
        - set: IdRef
        - instruction: LiteralExtInstInteger
        - operands: IdRef*
      OpUntypedGroupAsyncCopyKHR:
        opcode: 4434
        group: Group
        capabilities: [UntypedPointersKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdRef
        - destination: IdRef
        - source: IdRef
        - element_num_bytes: IdRef
        - num_elements: IdRef
        - stride: IdRef
        - event: IdRef
        - destination_memory_operands: MemoryAccess?
        - source_memory_operands: MemoryAccess?
      OpTraceRayKHR:
        opcode: 4445
        group: Reserved
        capabilities: [RayTracingKHR]
        extensions: [SPV_KHR_ray_tracing]
        operands:
        - accel: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - sbt_offset: IdRef
        - sbt_stride: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - payload: IdRef
      OpExecuteCallableKHR:
        opcode: 4446
        group: Reserved
        capabilities: [RayTracingKHR]
        extensions: [SPV_KHR_ray_tracing]
        operands:
        - sbt_index: IdRef
        - callable_data: IdRef
      OpConvertUToAccelerationStructureKHR:
        opcode: 4447
        group: Reserved
        capabilities: [RayTracingKHR, RayQueryKHR]
        extensions: [SPV_KHR_ray_tracing, SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - accel: IdRef
      OpIgnoreIntersectionKHR:
        opcode: 4448
        group: Reserved
        capabilities: [RayTracingKHR]
        extensions: [SPV_KHR_ray_tracing]
        role: closes_block
      OpTerminateRayKHR:
        opcode: 4449
        group: Reserved
        capabilities: [RayTracingKHR]
        extensions: [SPV_KHR_ray_tracing]
        role: closes_block
      OpSDot:
        opcode: 4450
        group: Arithmetic
        aliases: [OpSDotKHR]
        capabilities: [DotProduct]
        extensions: [SPV_KHR_integer_dot_product]
        since: '1.6'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - packed_vector_format: PackedVectorFormat?
      OpUDot:
        opcode: 4451
        group: Arithmetic
        aliases: [OpUDotKHR]
        capabilities: [DotProduct]
        extensions: [SPV_KHR_integer_dot_product]
        since: '1.6'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - packed_vector_format: PackedVectorFormat?
      OpSUDot:
        opcode: 4452
        group: Arithmetic
        aliases: [OpSUDotKHR]
        capabilities: [DotProduct]
        extensions: [SPV_KHR_integer_dot_product]
        since: '1.6'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - packed_vector_format: PackedVectorFormat?
      OpSDotAccSat:
        opcode: 4453
        group: Arithmetic
        aliases: [OpSDotAccSatKHR]
        capabilities: [DotProduct]
        extensions: [SPV_KHR_integer_dot_product]
        since: '1.6'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - accumulator: IdRef
        - packed_vector_format: PackedVectorFormat?
      OpUDotAccSat:
        opcode: 4454
        group: Arithmetic
        aliases: [OpUDotAccSatKHR]
        capabilities: [DotProduct]
        extensions: [SPV_KHR_integer_dot_product]
        since: '1.6'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - accumulator: IdRef
        - packed_vector_format: PackedVectorFormat?
      OpSUDotAccSat:
        opcode: 4455
        group: Arithmetic
        aliases: [OpSUDotAccSatKHR]
        capabilities: [DotProduct]
        extensions: [SPV_KHR_integer_dot_product]
        since: '1.6'
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - accumulator: IdRef
        - packed_vector_format: PackedVectorFormat?
      OpTypeCooperativeMatrixKHR:
        opcode: 4456
        group: Type-Declaration
        capabilities: [CooperativeMatrixKHR]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - component_type: IdRef
        - scope: IdScope
        - rows: IdRef
        - columns: IdRef
        - use: IdRef
      OpCooperativeMatrixLoadKHR:
        opcode: 4457
        group: Memory
        capabilities: [CooperativeMatrixKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory_layout: IdRef
        - stride: IdRef?
        - memory_operand: MemoryAccess?
      OpCooperativeMatrixStoreKHR:
        opcode: 4458
        group: Memory
        capabilities: [CooperativeMatrixKHR]
        operands:
        - pointer: IdRef
        - object: IdRef
        - memory_layout: IdRef
        - stride: IdRef?
        - memory_operand: MemoryAccess?
      OpCooperativeMatrixMulAddKHR:
        opcode: 4459
        group: Arithmetic
        capabilities: [CooperativeMatrixKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - b: IdRef
        - c: IdRef
        - cooperative_matrix_operands: CooperativeMatrixOperands?
      OpCooperativeMatrixLengthKHR:
        opcode: 4460
        group: Miscellaneous
        capabilities: [CooperativeMatrixKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - type: IdRef
      OpConstantCompositeReplicateEXT:
        opcode: 4461
        group: Constant-Creation
        capabilities: [ReplicatedCompositesEXT]
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
      OpSpecConstantCompositeReplicateEXT:
        opcode: 4462
        group: Constant-Creation
        capabilities: [ReplicatedCompositesEXT]
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
      OpCompositeConstructReplicateEXT:
        opcode: 4463
        group: Composite
        capabilities: [ReplicatedCompositesEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
      OpTypeRayQueryKHR:
        opcode: 4472
        group: Type-Declaration
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpRayQueryInitializeKHR:
        opcode: 4473
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - ray_query: IdRef
        - accel: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - ray_origin: IdRef
        - ray_t_min: IdRef
        - ray_direction: IdRef
        - ray_t_max: IdRef
      OpRayQueryTerminateKHR:
        opcode: 4474
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - ray_query: IdRef
      OpRayQueryGenerateIntersectionKHR:
        opcode: 4475
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - ray_query: IdRef
        - hit_t: IdRef
      OpRayQueryConfirmIntersectionKHR:
        opcode: 4476
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - ray_query: IdRef
      OpRayQueryProceedKHR:
        opcode: 4477
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
      OpRayQueryGetIntersectionTypeKHR:
        opcode: 4479
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpImageSampleWeightedQCOM:
        opcode: 4480
        group: Image
        capabilities: [TextureSampleWeightedQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - texture: IdRef
        - coordinates: IdRef
        - weights: IdRef
      OpImageBoxFilterQCOM:
        opcode: 4481
        group: Image
        capabilities: [TextureBoxFilterQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - texture: IdRef
        - coordinates: IdRef
        - box_size: IdRef
      OpImageBlockMatchSSDQCOM:
        opcode: 4482
        group: Image
        capabilities: [TextureBlockMatchQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - target: IdRef
        - target_coordinates: IdRef
        - reference: IdRef
        - reference_coordinates: IdRef
        - block_size: IdRef
      OpImageBlockMatchSADQCOM:
        opcode: 4483
        group: Image
        capabilities: [TextureBlockMatchQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - target: IdRef
        - target_coordinates: IdRef
        - reference: IdRef
        - reference_coordinates: IdRef
        - block_size: IdRef
      OpBitCastArrayQCOM:
        opcode: 4497
        group: Conversion
        capabilities: [CooperativeMatrixConversionQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - source_array: IdRef
      OpImageBlockMatchWindowSSDQCOM:
        opcode: 4500
        group: Image
        capabilities: [TextureBlockMatch2QCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - target_sampled_image: IdRef
        - target_coordinates: IdRef
        - reference_sampled_image: IdRef
        - reference_coordinates: IdRef
        - block_size: IdRef
      OpImageBlockMatchWindowSADQCOM:
        opcode: 4501
        group: Image
        capabilities: [TextureBlockMatch2QCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - target_sampled_image: IdRef
        - target_coordinates: IdRef
        - reference_sampled_image: IdRef
        - reference_coordinates: IdRef
        - block_size: IdRef
      OpImageBlockMatchGatherSSDQCOM:
        opcode: 4502
        group: Image
        capabilities: [TextureBlockMatch2QCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - target_sampled_image: IdRef
        - target_coordinates: IdRef
        - reference_sampled_image: IdRef
        - reference_coordinates: IdRef
        - block_size: IdRef
      OpImageBlockMatchGatherSADQCOM:
        opcode: 4503
        group: Image
        capabilities: [TextureBlockMatch2QCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - target_sampled_image: IdRef
        - target_coordinates: IdRef
        - reference_sampled_image: IdRef
        - reference_coordinates: IdRef
        - block_size: IdRef
      OpCompositeConstructCoopMatQCOM:
        opcode: 4540
        group: Composite
        capabilities: [CooperativeMatrixConversionQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - source_array: IdRef
      OpCompositeExtractCoopMatQCOM:
        opcode: 4541
        group: Composite
        capabilities: [CooperativeMatrixConversionQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - source_cooperative_matrix: IdRef
      OpExtractSubArrayQCOM:
        opcode: 4542
        group: Composite
        capabilities: [CooperativeMatrixConversionQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - source_array: IdRef
        - index: IdRef
      OpImageGatherQCOM:
        opcode: 4545
        group: Image
        capabilities: [ImageGatherLinearQCOM, ImageGatherExtendedModesQCOM]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - component: IdRef
        - mode: IdRef
        - image_operands: ImageOperands?
      OpGroupIAddNonUniformAMD:
        opcode: 5000
        group: Group
        capabilities: [Groups]
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupFAddNonUniformAMD:
        opcode: 5001
        group: Group
        capabilities: [Groups]
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupFMinNonUniformAMD:
        opcode: 5002
        group: Group
        capabilities: [Groups]
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupUMinNonUniformAMD:
        opcode: 5003
        group: Group
        capabilities: [Groups]
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupSMinNonUniformAMD:
        opcode: 5004
        group: Group
        capabilities: [Groups]
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupFMaxNonUniformAMD:
        opcode: 5005
        group: Group
        capabilities: [Groups]
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupUMaxNonUniformAMD:
        opcode: 5006
        group: Group
        capabilities: [Groups]
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupSMaxNonUniformAMD:
        opcode: 5007
        group: Group
        capabilities: [Groups]
        extensions: [SPV_AMD_shader_ballot]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpFragmentMaskFetchAMD:
        opcode: 5011
        group: Reserved
        capabilities: [FragmentMaskAMD]
        extensions: [SPV_AMD_shader_fragment_mask]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
      OpFragmentFetchAMD:
        opcode: 5012
        group: Reserved
        capabilities: [FragmentMaskAMD]
        extensions: [SPV_AMD_shader_fragment_mask]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
        - fragment_index: IdRef
      OpReadClockKHR:
        opcode: 5056
        group: Reserved
        capabilities: [ShaderClockKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - scope: IdScope
      OpAllocateNodePayloadsAMDX:
        opcode: 5074
        group: Reserved
        capabilities: [ShaderEnqueueAMDX]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - visibility: IdScope
        - payload_count: IdRef
        - node_index: IdRef
      OpEnqueueNodePayloadsAMDX:
        opcode: 5075
        group: Reserved
        capabilities: [ShaderEnqueueAMDX]
        provisional: true
        operands:
        - payload_array: IdRef
      OpTypeNodePayloadArrayAMDX:
        opcode: 5076
        group: Reserved
        capabilities: [ShaderEnqueueAMDX]
        provisional: true
        section: globals
        merge: at_finish
        operands:
        - result: IdResult
        - payload_type: IdRef
      OpFinishWritingNodePayloadAMDX:
        opcode: 5078
        group: Reserved
        capabilities: [ShaderEnqueueAMDX]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpNodePayloadArrayLengthAMDX:
        opcode: 5090
        group: Reserved
        capabilities: [ShaderEnqueueAMDX]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload_array: IdRef
      OpIsNodePayloadValidAMDX:
        opcode: 5101
        group: Reserved
        capabilities: [ShaderEnqueueAMDX]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload_type: IdRef
        - node_index: IdRef
      OpConstantStringAMDX:
        opcode: 5103
        group: Reserved
        capabilities: [ShaderEnqueueAMDX]
        provisional: true
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - literal_string: LiteralString
      OpSpecConstantStringAMDX:
        opcode: 5104
        group: Reserved
        capabilities: [ShaderEnqueueAMDX]
        provisional: true
        section: globals
        operands:
        - result: IdResult
        - literal_string: LiteralString
      OpGroupNonUniformQuadAllKHR:
        opcode: 5110
        group: Non-Uniform
        capabilities: [QuadControlKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - predicate: IdRef
      OpGroupNonUniformQuadAnyKHR:
        opcode: 5111
        group: Non-Uniform
        capabilities: [QuadControlKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - predicate: IdRef
      OpTypeBufferEXT:
        opcode: 5115
        group: Type-Declaration
        capabilities: [DescriptorHeapEXT]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - storage_class: StorageClass
      OpBufferPointerEXT:
        opcode: 5119
        group: Memory
        capabilities: [DescriptorHeapEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - buffer: IdRef
      OpAbortKHR:
        opcode: 5121
        group: Control-Flow
        capabilities: [AbortKHR]
        role: closes_block
        operands:
        - message_type: IdRef
        - message: IdRef
      OpUntypedImageTexelPointerEXT:
        opcode: 5126
        group: Memory
        capabilities: [DescriptorHeapEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image_type: IdRef
        - image: IdRef
        - coordinate: IdRef
        - sample: IdRef
      OpMemberDecorateIdEXT:
        opcode: 5127
        group: Annotation
        capabilities: [DescriptorHeapEXT]
        section: annotations
        role: decoration
        merge: at_once
        operands:
        - structure_type: IdRef
        - member: LiteralInteger
        - decoration: Decoration
      OpConstantSizeOfEXT:
        opcode: 5129
        group: Constant-Creation
        capabilities: [DescriptorHeapEXT]
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
        - type: IdRef
      OpConstantDataKHR:
        opcode: 5147
        group: Constant-Creation
        capabilities: [ConstantDataKHR]
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
        - data: LiteralInteger*
      OpSpecConstantDataKHR:
        opcode: 5148
        group: Constant-Creation
        capabilities: [ConstantDataKHR]
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - data: LiteralInteger*
      OpPoisonKHR:
        opcode: 5158
        group: Miscellaneous
        capabilities: [PoisonFreezeKHR]
        provisional: true
        section: globals
        role: block_or_section
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpFreezeKHR:
        opcode: 5159
        group: Miscellaneous
        capabilities: [PoisonFreezeKHR]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
      OpHitObjectRecordHitMotionNV:
        opcode: 5249
        group: Reserved
        capabilities: [ShaderInvocationReorderNV, RayTracingMotionBlurNV]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - instance_id: IdRef
        - primitive_id: IdRef
        - geometry_index: IdRef
        - hit_kind: IdRef
        - sbt_record_offset: IdRef
        - sbt_record_stride: IdRef
        - origin: IdRef
        - t_min: IdRef
        - direction: IdRef
        - t_max: IdRef
        - current_time: IdRef
        - hit_object_attributes: IdRef
      OpHitObjectRecordHitWithIndexMotionNV:
        opcode: 5250
        group: Reserved
        capabilities: [ShaderInvocationReorderNV, RayTracingMotionBlurNV]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - instance_id: IdRef
        - primitive_id: IdRef
        - geometry_index: IdRef
        - hit_kind: IdRef
        - sbt_record_index: IdRef
        - origin: IdRef
        - t_min: IdRef
        - direction: IdRef
        - t_max: IdRef
        - current_time: IdRef
        - hit_object_attributes: IdRef
      OpHitObjectRecordMissMotionNV:
        opcode: 5251
        group: Reserved
        capabilities: [ShaderInvocationReorderNV, RayTracingMotionBlurNV]
        operands:
        - hit_object: IdRef
        - sbt_index: IdRef
        - origin: IdRef
        - t_min: IdRef
        - direction: IdRef
        - t_max: IdRef
        - current_time: IdRef
      OpHitObjectGetWorldToObjectNV:
        opcode: 5252
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetObjectToWorldNV:
        opcode: 5253
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetObjectRayDirectionNV:
        opcode: 5254
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetObjectRayOriginNV:
        opcode: 5255
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectTraceRayMotionNV:
        opcode: 5256
        group: Reserved
        capabilities: [ShaderInvocationReorderNV, RayTracingMotionBlurNV]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - ray_flags: IdRef
        - cullmask: IdRef
        - sbt_record_offset: IdRef
        - sbt_record_stride: IdRef
        - miss_index: IdRef
        - origin: IdRef
        - t_min: IdRef
        - direction: IdRef
        - t_max: IdRef
        - time: IdRef
        - payload: IdRef
      OpHitObjectGetShaderRecordBufferHandleNV:
        opcode: 5257
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetShaderBindingTableRecordIndexNV:
        opcode: 5258
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectRecordEmptyNV:
        opcode: 5259
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hit_object: IdRef
      OpHitObjectTraceRayNV:
        opcode: 5260
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - ray_flags: IdRef
        - cullmask: IdRef
        - sbt_record_offset: IdRef
        - sbt_record_stride: IdRef
        - miss_index: IdRef
        - origin: IdRef
        - t_min: IdRef
        - direction: IdRef
        - t_max: IdRef
        - payload: IdRef
      OpHitObjectRecordHitNV:
        opcode: 5261
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - instance_id: IdRef
        - primitive_id: IdRef
        - geometry_index: IdRef
        - hit_kind: IdRef
        - sbt_record_offset: IdRef
        - sbt_record_stride: IdRef
        - origin: IdRef
        - t_min: IdRef
        - direction: IdRef
        - t_max: IdRef
        - hit_object_attributes: IdRef
      OpHitObjectRecordHitWithIndexNV:
        opcode: 5262
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - instance_id: IdRef
        - primitive_id: IdRef
        - geometry_index: IdRef
        - hit_kind: IdRef
        - sbt_record_index: IdRef
        - origin: IdRef
        - t_min: IdRef
        - direction: IdRef
        - t_max: IdRef
        - hit_object_attributes: IdRef
      OpHitObjectRecordMissNV:
        opcode: 5263
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hit_object: IdRef
        - sbt_index: IdRef
        - origin: IdRef
        - t_min: IdRef
        - direction: IdRef
        - t_max: IdRef
      OpHitObjectExecuteShaderNV:
        opcode: 5264
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hit_object: IdRef
        - payload: IdRef
      OpHitObjectGetCurrentTimeNV:
        opcode: 5265
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetAttributesNV:
        opcode: 5266
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hit_object: IdRef
        - hit_object_attribute: IdRef
      OpHitObjectGetHitKindNV:
        opcode: 5267
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetPrimitiveIndexNV:
        opcode: 5268
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetGeometryIndexNV:
        opcode: 5269
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetInstanceIdNV:
        opcode: 5270
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetInstanceCustomIndexNV:
        opcode: 5271
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetWorldRayDirectionNV:
        opcode: 5272
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetWorldRayOriginNV:
        opcode: 5273
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetRayTMaxNV:
        opcode: 5274
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetRayTMinNV:
        opcode: 5275
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectIsEmptyNV:
        opcode: 5276
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectIsHitNV:
        opcode: 5277
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectIsMissNV:
        opcode: 5278
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpReorderThreadWithHitObjectNV:
        opcode: 5279
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hit_object: IdRef
        - hint: IdRef?
        - bits: IdRef?
      OpReorderThreadWithHintNV:
        opcode: 5280
        group: Reserved
        capabilities: [ShaderInvocationReorderNV]
        operands:
        - hint: IdRef
        - bits: IdRef
      OpTypeHitObjectNV:
        opcode: 5281
        group: Type-Declaration
        capabilities: [ShaderInvocationReorderNV]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpImageSampleFootprintNV:
        opcode: 5283
        group: Image
        capabilities: [ImageFootprintNV]
        extensions: [SPV_NV_shader_image_footprint]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sampled_image: IdRef
        - coordinate: IdRef
        - granularity: IdRef
        - coarse: IdRef
        - image_operands: ImageOperands?
      OpTypeVectorIdEXT:
        opcode: 5288
        group: Type-Declaration
        aliases: [OpTypeCooperativeVectorNV]
        capabilities: [CooperativeVectorNV, LongVectorEXT]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - component_type: IdRef
        - component_count: IdRef
      OpCooperativeVectorMatrixMulNV:
        opcode: 5289
        group: Reserved
        capabilities: [CooperativeVectorNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - input_interpretation: IdRef
        - matrix: IdRef
        - matrix_offset: IdRef
        - matrix_interpretation: IdRef
        - m: IdRef
        - k: IdRef
        - memory_layout: IdRef
        - transpose: IdRef
        - matrix_stride: IdRef?
        - cooperative_matrix_operands: CooperativeMatrixOperands?
      OpCooperativeVectorOuterProductAccumulateNV:
        opcode: 5290
        group: Reserved
        capabilities: [CooperativeVectorTrainingNV]
        operands:
        - pointer: IdRef
        - offset: IdRef
        - a: IdRef
        - b: IdRef
        - memory_layout: IdRef
        - matrix_interpretation: IdRef
        - matrix_stride: IdRef?
      OpCooperativeVectorReduceSumAccumulateNV:
        opcode: 5291
        group: Reserved
        capabilities: [CooperativeVectorTrainingNV]
        operands:
        - pointer: IdRef
        - offset: IdRef
        - v: IdRef
      OpCooperativeVectorMatrixMulAddNV:
        opcode: 5292
        group: Reserved
        capabilities: [CooperativeVectorNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - input_interpretation: IdRef
        - matrix: IdRef
        - matrix_offset: IdRef
        - matrix_interpretation: IdRef
        - bias: IdRef
        - bias_offset: IdRef
        - bias_interpretation: IdRef
        - m: IdRef
        - k: IdRef
        - memory_layout: IdRef
        - transpose: IdRef
        - matrix_stride: IdRef?
        - cooperative_matrix_operands: CooperativeMatrixOperands?
      OpCooperativeMatrixConvertNV:
        opcode: 5293
        group: Conversion
        capabilities: [CooperativeMatrixConversionsNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - matrix: IdRef
      OpEmitMeshTasksEXT:
        opcode: 5294
        group: Reserved
        capabilities: [MeshShadingEXT]
        role: closes_block
        operands:
        - group_count_x: IdRef
        - group_count_y: IdRef
        - group_count_z: IdRef
        - payload: IdRef?
      OpSetMeshOutputsEXT:
        opcode: 5295
        group: Reserved
        capabilities: [MeshShadingEXT]
        operands:
        - vertex_count: IdRef
        - primitive_count: IdRef
      OpGroupNonUniformPartitionEXT:
        opcode: 5296
        group: Non-Uniform
        aliases: [OpGroupNonUniformPartitionNV]
        capabilities: [GroupNonUniformPartitionedEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
      OpWritePackedPrimitiveIndices4x8NV:
        opcode: 5299
        group: Reserved
        capabilities: [MeshShadingNV]
        extensions: [SPV_NV_mesh_shader]
        operands:
        - index_offset: IdRef
        - packed_indices: IdRef
      OpFetchMicroTriangleVertexPositionNV:
        opcode: 5300
        group: Reserved
        capabilities: [DisplacementMicromapNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - accel: IdRef
        - instance_id: IdRef
        - geometry_index: IdRef
        - primitive_index: IdRef
        - barycentric: IdRef
      OpFetchMicroTriangleVertexBarycentricNV:
        opcode: 5301
        group: Reserved
        capabilities: [DisplacementMicromapNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - accel: IdRef
        - instance_id: IdRef
        - geometry_index: IdRef
        - primitive_index: IdRef
        - barycentric: IdRef
      OpCooperativeVectorLoadNV:
        opcode: 5302
        group: Memory
        capabilities: [CooperativeVectorNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - offset: IdRef
        - memory_access: MemoryAccess?
      OpCooperativeVectorStoreNV:
        opcode: 5303
        group: Memory
        capabilities: [CooperativeVectorNV]
        operands:
        - pointer: IdRef
        - offset: IdRef
        - object: IdRef
        - memory_access: MemoryAccess?
      OpHitObjectRecordFromQueryEXT:
        opcode: 5304
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - ray_query: IdRef
        - sbt_record_index: IdRef
        - hit_object_attributes: IdRef
        - hit_kind: IdRef?
      OpHitObjectRecordMissEXT:
        opcode: 5305
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - ray_flags: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
      OpHitObjectRecordMissMotionEXT:
        opcode: 5306
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT, RayTracingMotionBlurNV]
        operands:
        - hit_object: IdRef
        - ray_flags: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - current_time: IdRef
      OpHitObjectGetIntersectionTriangleVertexPositionsEXT:
        opcode: 5307
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetRayFlagsEXT:
        opcode: 5308
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectSetShaderBindingTableRecordIndexEXT:
        opcode: 5309
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - sbt_record_index: IdRef
      OpHitObjectReorderExecuteShaderEXT:
        opcode: 5310
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - payload: IdRef
        - hint: IdRef?
        - bits: IdRef?
      OpHitObjectTraceReorderExecuteEXT:
        opcode: 5311
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - sbt_offset: IdRef
        - sbt_stride: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - payload: IdRef
        - hint: IdRef?
        - bits: IdRef?
      OpHitObjectTraceMotionReorderExecuteEXT:
        opcode: 5312
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT, RayTracingMotionBlurNV]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - sbt_offset: IdRef
        - sbt_stride: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - current_time: IdRef
        - payload: IdRef
        - hint: IdRef?
        - bits: IdRef?
      OpTypeHitObjectEXT:
        opcode: 5313
        group: Type-Declaration
        capabilities: [ShaderInvocationReorderEXT]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpReorderThreadWithHintEXT:
        opcode: 5314
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hint: IdRef
        - bits: IdRef
      OpReorderThreadWithHitObjectEXT:
        opcode: 5315
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - hint: IdRef?
        - bits: IdRef?
      OpHitObjectTraceRayEXT:
        opcode: 5316
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - sbt_offset: IdRef
        - sbt_stride: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - payload: IdRef
      OpHitObjectTraceRayMotionEXT:
        opcode: 5317
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT, RayTracingMotionBlurNV]
        operands:
        - hit_object: IdRef
        - acceleration_structure: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - sbt_offset: IdRef
        - sbt_stride: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - current_time: IdRef
        - payload: IdRef
      OpHitObjectRecordEmptyEXT:
        opcode: 5318
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
      OpHitObjectExecuteShaderEXT:
        opcode: 5319
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - payload: IdRef
      OpHitObjectGetCurrentTimeEXT:
        opcode: 5320
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT, RayTracingMotionBlurNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetAttributesEXT:
        opcode: 5321
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - hit_object: IdRef
        - hit_object_attribute: IdRef
      OpHitObjectGetHitKindEXT:
        opcode: 5322
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetPrimitiveIndexEXT:
        opcode: 5323
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetGeometryIndexEXT:
        opcode: 5324
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetInstanceIdEXT:
        opcode: 5325
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetInstanceCustomIndexEXT:
        opcode: 5326
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetObjectRayOriginEXT:
        opcode: 5327
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetObjectRayDirectionEXT:
        opcode: 5328
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetWorldRayDirectionEXT:
        opcode: 5329
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetWorldRayOriginEXT:
        opcode: 5330
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetObjectToWorldEXT:
        opcode: 5331
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetWorldToObjectEXT:
        opcode: 5332
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetRayTMaxEXT:
        opcode: 5333
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpReportIntersectionKHR:
        opcode: 5334
        group: Reserved
        aliases: [OpReportIntersectionNV]
        capabilities: [RayTracingNV, RayTracingKHR]
        extensions: [SPV_NV_ray_tracing, SPV_KHR_ray_tracing]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit: IdRef
        - hit_kind: IdRef
      OpIgnoreIntersectionNV:
        opcode: 5335
        group: Reserved
        capabilities: [RayTracingNV]
        extensions: [SPV_NV_ray_tracing]
      OpTerminateRayNV:
        opcode: 5336
        group: Reserved
        capabilities: [RayTracingNV]
        extensions: [SPV_NV_ray_tracing]
      OpTraceNV:
        opcode: 5337
        group: Reserved
        capabilities: [RayTracingNV]
        extensions: [SPV_NV_ray_tracing]
        operands:
        - accel: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - sbt_offset: IdRef
        - sbt_stride: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - payload_id: IdRef
      OpTraceMotionNV:
        opcode: 5338
        group: Reserved
        capabilities: [RayTracingMotionBlurNV]
        extensions: [SPV_NV_ray_tracing_motion_blur]
        operands:
        - accel: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - sbt_offset: IdRef
        - sbt_stride: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - time: IdRef
        - payload_id: IdRef
      OpTraceRayMotionNV:
        opcode: 5339
        group: Reserved
        capabilities: [RayTracingMotionBlurNV]
        extensions: [SPV_NV_ray_tracing_motion_blur]
        operands:
        - accel: IdRef
        - ray_flags: IdRef
        - cull_mask: IdRef
        - sbt_offset: IdRef
        - sbt_stride: IdRef
        - miss_index: IdRef
        - ray_origin: IdRef
        - ray_tmin: IdRef
        - ray_direction: IdRef
        - ray_tmax: IdRef
        - time: IdRef
        - payload: IdRef
      OpRayQueryGetIntersectionTriangleVertexPositionsKHR:
        opcode: 5340
        group: Reserved
        capabilities: [RayQueryPositionFetchKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpTypeAccelerationStructureKHR:
        opcode: 5341
        group: Type-Declaration
        aliases: [OpTypeAccelerationStructureNV]
        capabilities: [RayTracingNV, RayTracingKHR, RayQueryKHR, DisplacementMicromapNV]
        extensions:
        - SPV_NV_ray_tracing
        - SPV_KHR_ray_tracing
        - SPV_KHR_ray_query
        - SPV_NV_displacement_micromap
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpExecuteCallableNV:
        opcode: 5344
        group: Reserved
        capabilities: [RayTracingNV]
        extensions: [SPV_NV_ray_tracing]
        operands:
        - sbt_index: IdRef
        - callable_data_id: IdRef
      OpRayQueryGetIntersectionClusterIdNV:
        opcode: 5345
        group: Reserved
        aliases: [OpRayQueryGetClusterIdNV]
        capabilities: [RayTracingClusterAccelerationStructureNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpHitObjectGetClusterIdNV:
        opcode: 5346
        group: Reserved
        capabilities: [RayTracingClusterAccelerationStructureNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetRayTMinEXT:
        opcode: 5347
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetShaderBindingTableRecordIndexEXT:
        opcode: 5348
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetShaderRecordBufferHandleEXT:
        opcode: 5349
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectIsEmptyEXT:
        opcode: 5350
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectIsHitEXT:
        opcode: 5351
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectIsMissEXT:
        opcode: 5352
        group: Reserved
        capabilities: [ShaderInvocationReorderEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpTypeCooperativeMatrixNV:
        opcode: 5358
        group: Type-Declaration
        capabilities: [CooperativeMatrixNV]
        extensions: [SPV_NV_cooperative_matrix]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - component_type: IdRef
        - execution: IdScope
        - rows: IdRef
        - columns: IdRef
      OpCooperativeMatrixLoadNV:
        opcode: 5359
        group: Reserved
        capabilities: [CooperativeMatrixNV]
        extensions: [SPV_NV_cooperative_matrix]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - stride: IdRef
        - column_major: IdRef
        - memory_access: MemoryAccess?
      OpCooperativeMatrixStoreNV:
        opcode: 5360
        group: Reserved
        capabilities: [CooperativeMatrixNV]
        extensions: [SPV_NV_cooperative_matrix]
        operands:
        - pointer: IdRef
        - object: IdRef
        - stride: IdRef
        - column_major: IdRef
        - memory_access: MemoryAccess?
      OpCooperativeMatrixMulAddNV:
        opcode: 5361
        group: Reserved
        capabilities: [CooperativeMatrixNV]
        extensions: [SPV_NV_cooperative_matrix]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - b: IdRef
        - c: IdRef
      OpCooperativeMatrixLengthNV:
        opcode: 5362
        group: Reserved
        capabilities: [CooperativeMatrixNV]
        extensions: [SPV_NV_cooperative_matrix]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - type: IdRef
      OpBeginInvocationInterlockEXT:
        opcode: 5364
        group: Reserved
        capabilities:
        - FragmentShaderSampleInterlockEXT
        - FragmentShaderPixelInterlockEXT
        - FragmentShaderShadingRateInterlockEXT
        extensions: [SPV_EXT_fragment_shader_interlock]
      OpEndInvocationInterlockEXT:
        opcode: 5365
        group: Reserved
        capabilities:
        - FragmentShaderSampleInterlockEXT
        - FragmentShaderPixelInterlockEXT
        - FragmentShaderShadingRateInterlockEXT
        extensions: [SPV_EXT_fragment_shader_interlock]
      OpCooperativeMatrixReduceNV:
        opcode: 5366
        group: Arithmetic
        capabilities: [CooperativeMatrixReductionsNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - matrix: IdRef
        - reduce: CooperativeMatrixReduce
        - combine_func: IdRef
      OpCooperativeMatrixLoadTensorNV:
        opcode: 5367
        group: Memory
        capabilities: [CooperativeMatrixTensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - object: IdRef
        - tensor_layout: IdRef
        - memory_operand: MemoryAccess
        - tensor_addressing_operands: TensorAddressingOperands
      OpCooperativeMatrixStoreTensorNV:
        opcode: 5368
        group: Memory
        capabilities: [CooperativeMatrixTensorAddressingNV]
        operands:
        - pointer: IdRef
        - object: IdRef
        - tensor_layout: IdRef
        - memory_operand: MemoryAccess
        - tensor_addressing_operands: TensorAddressingOperands
      OpCooperativeMatrixPerElementOpNV:
        opcode: 5369
        group: Function
        capabilities: [CooperativeMatrixPerElementOperationsNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - matrix: IdRef
        - func: IdRef
        - operands: IdRef*
      OpTypeTensorLayoutNV:
        opcode: 5370
        group: Type-Declaration
        capabilities: [TensorAddressingNV]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - dim: IdRef
        - clamp_mode: IdRef
      OpTypeTensorViewNV:
        opcode: 5371
        group: Type-Declaration
        capabilities: [TensorAddressingNV]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - dim: IdRef
        - has_dimensions: IdRef
        - p: IdRef*
      OpCreateTensorLayoutNV:
        opcode: 5372
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpTensorLayoutSetDimensionNV:
        opcode: 5373
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor_layout: IdRef
        - dim: IdRef*
      OpTensorLayoutSetStrideNV:
        opcode: 5374
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor_layout: IdRef
        - stride: IdRef*
      OpTensorLayoutSliceNV:
        opcode: 5375
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor_layout: IdRef
        - operands: IdRef*
      OpTensorLayoutSetClampValueNV:
        opcode: 5376
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor_layout: IdRef
        - value: IdRef
      OpCreateTensorViewNV:
        opcode: 5377
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpTensorViewSetDimensionNV:
        opcode: 5378
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor_view: IdRef
        - dim: IdRef*
      OpTensorViewSetStrideNV:
        opcode: 5379
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor_view: IdRef
        - stride: IdRef*
      OpDemoteToHelperInvocation:
        opcode: 5380
        group: Control-Flow
        aliases: [OpDemoteToHelperInvocationEXT]
        capabilities: [DemoteToHelperInvocation]
        since: '1.6'
      OpIsHelperInvocationEXT:
        opcode: 5381
        group: Reserved
        capabilities: [DemoteToHelperInvocation]
        extensions: [SPV_EXT_demote_to_helper_invocation]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpTensorViewSetClipNV:
        opcode: 5382
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor_view: IdRef
        - clip_row_offset: IdRef
        - clip_row_span: IdRef
        - clip_col_offset: IdRef
        - clip_col_span: IdRef
      OpTensorLayoutSetBlockSizeNV:
        opcode: 5384
        group: Reserved
        capabilities: [TensorAddressingNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - tensor_layout: IdRef
        - block_size: IdRef*
      OpCooperativeMatrixTransposeNV:
        opcode: 5390
        group: Conversion
        capabilities: [CooperativeMatrixConversionsNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - matrix: IdRef
      OpConvertUToImageNV:
        opcode: 5391
        group: Reserved
        capabilities: [BindlessTextureNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpConvertUToSamplerNV:
        opcode: 5392
        group: Reserved
        capabilities: [BindlessTextureNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpConvertImageToUNV:
        opcode: 5393
        group: Reserved
        capabilities: [BindlessTextureNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpConvertSamplerToUNV:
        opcode: 5394
        group: Reserved
        capabilities: [BindlessTextureNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpConvertUToSampledImageNV:
        opcode: 5395
        group: Reserved
        capabilities: [BindlessTextureNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpConvertSampledImageToUNV:
        opcode: 5396
        group: Reserved
        capabilities: [BindlessTextureNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpSamplerImageAddressingModeNV:
        opcode: 5397
        group: Reserved
        capabilities: [BindlessTextureNV]
        section: sampler_addressing
        operands:
        - bit_width: LiteralInteger
      OpRawAccessChainNV:
        opcode: 5398
        group: Memory
        capabilities: [RawAccessChainsNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - base: IdRef
        - byte_stride: IdRef
        - element_index: IdRef
        - byte_offset: IdRef
        - raw_access_chain_operands: RawAccessChainOperands?
      OpRayQueryGetIntersectionSpherePositionNV:
        opcode: 5427
        group: Reserved
        capabilities: [RayTracingSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionSphereRadiusNV:
        opcode: 5428
        group: Reserved
        capabilities: [RayTracingSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionLSSPositionsNV:
        opcode: 5429
        group: Reserved
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionLSSRadiiNV:
        opcode: 5430
        group: Reserved
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionLSSHitValueNV:
        opcode: 5431
        group: Reserved
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpHitObjectGetSpherePositionNV:
        opcode: 5432
        group: Reserved
        capabilities: [RayTracingSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetSphereRadiusNV:
        opcode: 5433
        group: Reserved
        capabilities: [RayTracingSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetLSSPositionsNV:
        opcode: 5434
        group: Reserved
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectGetLSSRadiiNV:
        opcode: 5435
        group: Reserved
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectIsSphereHitNV:
        opcode: 5436
        group: Reserved
        capabilities: [RayTracingSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpHitObjectIsLSSHitNV:
        opcode: 5437
        group: Reserved
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - hit_object: IdRef
      OpRayQueryIsSphereHitNV:
        opcode: 5438
        group: Reserved
        capabilities: [RayTracingSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryIsLSSHitNV:
        opcode: 5439
        group: Reserved
        capabilities: [RayTracingLinearSweptSpheresGeometryNV]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpSubgroupShuffleINTEL:
        opcode: 5571
        group: Group
        capabilities: [SubgroupShuffleINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - data: IdRef
        - invocation_id: IdRef
      OpSubgroupShuffleDownINTEL:
        opcode: 5572
        group: Group
        capabilities: [SubgroupShuffleINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - current: IdRef
        - next: IdRef
        - delta: IdRef
      OpSubgroupShuffleUpINTEL:
        opcode: 5573
        group: Group
        capabilities: [SubgroupShuffleINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - previous: IdRef
        - current: IdRef
        - delta: IdRef
      OpSubgroupShuffleXorINTEL:
        opcode: 5574
        group: Group
        capabilities: [SubgroupShuffleINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - data: IdRef
        - value: IdRef
      OpSubgroupBlockReadINTEL:
        opcode: 5575
        group: Group
        capabilities: [SubgroupBufferBlockIOINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ptr: IdRef
      OpSubgroupBlockWriteINTEL:
        opcode: 5576
        group: Group
        capabilities: [SubgroupBufferBlockIOINTEL]
        operands:
        - ptr: IdRef
        - data: IdRef
      OpSubgroupImageBlockReadINTEL:
        opcode: 5577
        group: Group
        capabilities: [SubgroupImageBlockIOINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
      OpSubgroupImageBlockWriteINTEL:
        opcode: 5578
        group: Group
        capabilities: [SubgroupImageBlockIOINTEL]
        operands:
        - image: IdRef
        - coordinate: IdRef
        - data: IdRef
      OpSubgroupImageMediaBlockReadINTEL:
        opcode: 5580
        group: Group
        capabilities: [SubgroupImageMediaBlockIOINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image: IdRef
        - coordinate: IdRef
        - width: IdRef
        - height: IdRef
      OpSubgroupImageMediaBlockWriteINTEL:
        opcode: 5581
        group: Group
        capabilities: [SubgroupImageMediaBlockIOINTEL]
        operands:
        - image: IdRef
        - coordinate: IdRef
        - width: IdRef
        - height: IdRef
        - data: IdRef
      OpUCountLeadingZerosINTEL:
        opcode: 5585
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpUCountTrailingZerosINTEL:
        opcode: 5586
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpAbsISubINTEL:
        opcode: 5587
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpAbsUSubINTEL:
        opcode: 5588
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpIAddSatINTEL:
        opcode: 5589
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUAddSatINTEL:
        opcode: 5590
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpIAverageINTEL:
        opcode: 5591
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUAverageINTEL:
        opcode: 5592
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpIAverageRoundedINTEL:
        opcode: 5593
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUAverageRoundedINTEL:
        opcode: 5594
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpISubSatINTEL:
        opcode: 5595
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUSubSatINTEL:
        opcode: 5596
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpIMul32x16INTEL:
        opcode: 5597
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpUMul32x16INTEL:
        opcode: 5598
        group: Reserved
        capabilities: [IntegerFunctions2INTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef
        - operand_2: IdRef
      OpConstantFunctionPointerINTEL:
        opcode: 5600
        capabilities: [FunctionPointersINTEL]
        extensions: [SPV_INTEL_function_pointers]
        section: globals
        merge: at_once
        operands:
        - result_type: IdResultType
        - result: IdResult
        - function: IdRef
      OpFunctionPointerCallINTEL:
        opcode: 5601
        capabilities: [FunctionPointersINTEL]
        extensions: [SPV_INTEL_function_pointers]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand_1: IdRef*
      OpAsmTargetINTEL:
        opcode: 5609
        capabilities: [AsmINTEL]
        section: globals
        operands:
        - result: IdResult
        - asm_target: LiteralString
      OpAsmINTEL:
        opcode: 5610
        capabilities: [AsmINTEL]
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - asm_type: IdRef
        - target: IdRef
        - asm_instructions: LiteralString
        - constraints: LiteralString
      OpAsmCallINTEL:
        opcode: 5611
        capabilities: [AsmINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - asm: IdRef
        - argument: IdRef*
      OpAtomicFMinEXT:
        opcode: 5614
        group: Atomic
        capabilities:
        - AtomicFloat16MinMaxEXT
        - AtomicFloat32MinMaxEXT
        - AtomicFloat64MinMaxEXT
        - AtomicFloat16VectorNV
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAtomicFMaxEXT:
        opcode: 5615
        group: Atomic
        capabilities:
        - AtomicFloat16MinMaxEXT
        - AtomicFloat32MinMaxEXT
        - AtomicFloat64MinMaxEXT
        - AtomicFloat16VectorNV
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpAssumeTrueKHR:
        opcode: 5630
        group: Miscellaneous
        capabilities: [ExpectAssumeKHR]
        extensions: [SPV_KHR_expect_assume]
        operands:
        - condition: IdRef
      OpExpectKHR:
        opcode: 5631
        group: Miscellaneous
        capabilities: [ExpectAssumeKHR]
        extensions: [SPV_KHR_expect_assume]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - value: IdRef
        - expected_value: IdRef
      OpDecorateString:
        opcode: 5632
        group: Annotation
        aliases: [OpDecorateStringGOOGLE]
        extensions: [SPV_GOOGLE_decorate_string, SPV_GOOGLE_hlsl_functionality1]
        since: '1.4'
        section: annotations
        role: decoration
        merge: at_once
        operands:
        - target: IdRef
        - decoration: Decoration
      OpMemberDecorateString:
        opcode: 5633
        group: Annotation
        aliases: [OpMemberDecorateStringGOOGLE]
        extensions: [SPV_GOOGLE_decorate_string, SPV_GOOGLE_hlsl_functionality1]
        since: '1.4'
        section: annotations
        role: decoration
        merge: at_once
        operands:
        - struct_type: IdRef
        - member: LiteralInteger
        - decoration: Decoration
      OpVmeImageINTEL:
        opcode: 5699
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image_type: IdRef
        - sampler: IdRef
      OpTypeVmeImageINTEL:
        opcode: 5700
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - image_type: IdRef
      OpTypeAvcImePayloadINTEL:
        opcode: 5701
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcRefPayloadINTEL:
        opcode: 5702
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcSicPayloadINTEL:
        opcode: 5703
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcMcePayloadINTEL:
        opcode: 5704
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcMceResultINTEL:
        opcode: 5705
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcImeResultINTEL:
        opcode: 5706
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcImeResultSingleReferenceStreamoutINTEL:
        opcode: 5707
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcImeResultDualReferenceStreamoutINTEL:
        opcode: 5708
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcImeSingleReferenceStreaminINTEL:
        opcode: 5709
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcImeDualReferenceStreaminINTEL:
        opcode: 5710
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcRefResultINTEL:
        opcode: 5711
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpTypeAvcSicResultINTEL:
        opcode: 5712
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpSubgroupAvcMceGetDefaultInterBaseMultiReferencePenaltyINTEL:
        opcode: 5713
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - slice_type: IdRef
        - qp: IdRef
      OpSubgroupAvcMceSetInterBaseMultiReferencePenaltyINTEL:
        opcode: 5714
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - reference_base_penalty: IdRef
        - payload: IdRef
      OpSubgroupAvcMceGetDefaultInterShapePenaltyINTEL:
        opcode: 5715
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - slice_type: IdRef
        - qp: IdRef
      OpSubgroupAvcMceSetInterShapePenaltyINTEL:
        opcode: 5716
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - packed_shape_penalty: IdRef
        - payload: IdRef
      OpSubgroupAvcMceGetDefaultInterDirectionPenaltyINTEL:
        opcode: 5717
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - slice_type: IdRef
        - qp: IdRef
      OpSubgroupAvcMceSetInterDirectionPenaltyINTEL:
        opcode: 5718
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - direction_cost: IdRef
        - payload: IdRef
      OpSubgroupAvcMceGetDefaultIntraLumaShapePenaltyINTEL:
        opcode: 5719
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - slice_type: IdRef
        - qp: IdRef
      OpSubgroupAvcMceGetDefaultInterMotionVectorCostTableINTEL:
        opcode: 5720
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - slice_type: IdRef
        - qp: IdRef
      OpSubgroupAvcMceGetDefaultHighPenaltyCostTableINTEL:
        opcode: 5721
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSubgroupAvcMceGetDefaultMediumPenaltyCostTableINTEL:
        opcode: 5722
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSubgroupAvcMceGetDefaultLowPenaltyCostTableINTEL:
        opcode: 5723
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSubgroupAvcMceSetMotionVectorCostFunctionINTEL:
        opcode: 5724
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - packed_cost_center_delta: IdRef
        - packed_cost_table: IdRef
        - cost_precision: IdRef
        - payload: IdRef
      OpSubgroupAvcMceGetDefaultIntraLumaModePenaltyINTEL:
        opcode: 5725
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - slice_type: IdRef
        - qp: IdRef
      OpSubgroupAvcMceGetDefaultNonDcLumaIntraPenaltyINTEL:
        opcode: 5726
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSubgroupAvcMceGetDefaultIntraChromaModeBasePenaltyINTEL:
        opcode: 5727
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpSubgroupAvcMceSetAcOnlyHaarINTEL:
        opcode: 5728
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceSetSourceInterlacedFieldPolarityINTEL:
        opcode: 5729
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - source_field_polarity: IdRef
        - payload: IdRef
      OpSubgroupAvcMceSetSingleReferenceInterlacedFieldPolarityINTEL:
        opcode: 5730
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - reference_field_polarity: IdRef
        - payload: IdRef
      OpSubgroupAvcMceSetDualReferenceInterlacedFieldPolaritiesINTEL:
        opcode: 5731
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - forward_reference_field_polarity: IdRef
        - backward_reference_field_polarity: IdRef
        - payload: IdRef
      OpSubgroupAvcMceConvertToImePayloadINTEL:
        opcode: 5732
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceConvertToImeResultINTEL:
        opcode: 5733
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceConvertToRefPayloadINTEL:
        opcode: 5734
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceConvertToRefResultINTEL:
        opcode: 5735
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceConvertToSicPayloadINTEL:
        opcode: 5736
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceConvertToSicResultINTEL:
        opcode: 5737
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetMotionVectorsINTEL:
        opcode: 5738
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetInterDistortionsINTEL:
        opcode: 5739
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetBestInterDistortionsINTEL:
        opcode: 5740
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetInterMajorShapeINTEL:
        opcode: 5741
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetInterMinorShapeINTEL:
        opcode: 5742
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetInterDirectionsINTEL:
        opcode: 5743
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetInterMotionVectorCountINTEL:
        opcode: 5744
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetInterReferenceIdsINTEL:
        opcode: 5745
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcMceGetInterReferenceInterlacedFieldPolaritiesINTEL:
        opcode: 5746
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - packed_reference_ids: IdRef
        - packed_reference_parameter_field_polarities: IdRef
        - payload: IdRef
      OpSubgroupAvcImeInitializeINTEL:
        opcode: 5747
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_coord: IdRef
        - partition_mask: IdRef
        - sad_adjustment: IdRef
      OpSubgroupAvcImeSetSingleReferenceINTEL:
        opcode: 5748
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ref_offset: IdRef
        - search_window_config: IdRef
        - payload: IdRef
      OpSubgroupAvcImeSetDualReferenceINTEL:
        opcode: 5749
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - fwd_ref_offset: IdRef
        - bwd_ref_offset: IdRef
        - search_window_config: IdRef
        - payload: IdRef
      OpSubgroupAvcImeRefWindowSizeINTEL:
        opcode: 5750
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - search_window_config: IdRef
        - dual_ref: IdRef
      OpSubgroupAvcImeAdjustRefOffsetINTEL:
        opcode: 5751
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ref_offset: IdRef
        - src_coord: IdRef
        - ref_window_size: IdRef
        - image_size: IdRef
      OpSubgroupAvcImeConvertToMcePayloadINTEL:
        opcode: 5752
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeSetMaxMotionVectorCountINTEL:
        opcode: 5753
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - max_motion_vector_count: IdRef
        - payload: IdRef
      OpSubgroupAvcImeSetUnidirectionalMixDisableINTEL:
        opcode: 5754
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeSetEarlySearchTerminationThresholdINTEL:
        opcode: 5755
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - threshold: IdRef
        - payload: IdRef
      OpSubgroupAvcImeSetWeightedSadINTEL:
        opcode: 5756
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - packed_sad_weights: IdRef
        - payload: IdRef
      OpSubgroupAvcImeEvaluateWithSingleReferenceINTEL:
        opcode: 5757
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - ref_image: IdRef
        - payload: IdRef
      OpSubgroupAvcImeEvaluateWithDualReferenceINTEL:
        opcode: 5758
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - fwd_ref_image: IdRef
        - bwd_ref_image: IdRef
        - payload: IdRef
      OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminINTEL:
        opcode: 5759
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - ref_image: IdRef
        - payload: IdRef
        - streamin_components: IdRef
      OpSubgroupAvcImeEvaluateWithDualReferenceStreaminINTEL:
        opcode: 5760
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - fwd_ref_image: IdRef
        - bwd_ref_image: IdRef
        - payload: IdRef
        - streamin_components: IdRef
      OpSubgroupAvcImeEvaluateWithSingleReferenceStreamoutINTEL:
        opcode: 5761
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - ref_image: IdRef
        - payload: IdRef
      OpSubgroupAvcImeEvaluateWithDualReferenceStreamoutINTEL:
        opcode: 5762
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - fwd_ref_image: IdRef
        - bwd_ref_image: IdRef
        - payload: IdRef
      OpSubgroupAvcImeEvaluateWithSingleReferenceStreaminoutINTEL:
        opcode: 5763
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - ref_image: IdRef
        - payload: IdRef
        - streamin_components: IdRef
      OpSubgroupAvcImeEvaluateWithDualReferenceStreaminoutINTEL:
        opcode: 5764
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - fwd_ref_image: IdRef
        - bwd_ref_image: IdRef
        - payload: IdRef
        - streamin_components: IdRef
      OpSubgroupAvcImeConvertToMceResultINTEL:
        opcode: 5765
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeGetSingleReferenceStreaminINTEL:
        opcode: 5766
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeGetDualReferenceStreaminINTEL:
        opcode: 5767
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeStripSingleReferenceStreamoutINTEL:
        opcode: 5768
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeStripDualReferenceStreamoutINTEL:
        opcode: 5769
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeMotionVectorsINTEL:
        opcode: 5770
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
        - major_shape: IdRef
      OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeDistortionsINTEL:
        opcode: 5771
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
        - major_shape: IdRef
      OpSubgroupAvcImeGetStreamoutSingleReferenceMajorShapeReferenceIdsINTEL:
        opcode: 5772
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
        - major_shape: IdRef
      OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL:
        opcode: 5773
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
        - major_shape: IdRef
        - direction: IdRef
      OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeDistortionsINTEL:
        opcode: 5774
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
        - major_shape: IdRef
        - direction: IdRef
      OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeReferenceIdsINTEL:
        opcode: 5775
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
        - major_shape: IdRef
        - direction: IdRef
      OpSubgroupAvcImeGetBorderReachedINTEL:
        opcode: 5776
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - image_select: IdRef
        - payload: IdRef
      OpSubgroupAvcImeGetTruncatedSearchIndicationINTEL:
        opcode: 5777
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeGetUnidirectionalEarlySearchTerminationINTEL:
        opcode: 5778
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeGetWeightingPatternMinimumMotionVectorINTEL:
        opcode: 5779
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcImeGetWeightingPatternMinimumDistortionINTEL:
        opcode: 5780
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcFmeInitializeINTEL:
        opcode: 5781
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_coord: IdRef
        - motion_vectors: IdRef
        - major_shapes: IdRef
        - minor_shapes: IdRef
        - direction: IdRef
        - pixel_resolution: IdRef
        - sad_adjustment: IdRef
      OpSubgroupAvcBmeInitializeINTEL:
        opcode: 5782
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_coord: IdRef
        - motion_vectors: IdRef
        - major_shapes: IdRef
        - minor_shapes: IdRef
        - direction: IdRef
        - pixel_resolution: IdRef
        - bidirectional_weight: IdRef
        - sad_adjustment: IdRef
      OpSubgroupAvcRefConvertToMcePayloadINTEL:
        opcode: 5783
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcRefSetBidirectionalMixDisableINTEL:
        opcode: 5784
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcRefSetBilinearFilterEnableINTEL:
        opcode: 5785
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcRefEvaluateWithSingleReferenceINTEL:
        opcode: 5786
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - ref_image: IdRef
        - payload: IdRef
      OpSubgroupAvcRefEvaluateWithDualReferenceINTEL:
        opcode: 5787
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - fwd_ref_image: IdRef
        - bwd_ref_image: IdRef
        - payload: IdRef
      OpSubgroupAvcRefEvaluateWithMultiReferenceINTEL:
        opcode: 5788
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - packed_reference_ids: IdRef
        - payload: IdRef
      OpSubgroupAvcRefEvaluateWithMultiReferenceInterlacedINTEL:
        opcode: 5789
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - packed_reference_ids: IdRef
        - packed_reference_field_polarities: IdRef
        - payload: IdRef
      OpSubgroupAvcRefConvertToMceResultINTEL:
        opcode: 5790
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicInitializeINTEL:
        opcode: 5791
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_coord: IdRef
      OpSubgroupAvcSicConfigureSkcINTEL:
        opcode: 5792
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - skip_block_partition_type: IdRef
        - skip_motion_vector_mask: IdRef
        - motion_vectors: IdRef
        - bidirectional_weight: IdRef
        - sad_adjustment: IdRef
        - payload: IdRef
      OpSubgroupAvcSicConfigureIpeLumaINTEL:
        opcode: 5793
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - luma_intra_partition_mask: IdRef
        - intra_neighbour_availabilty: IdRef
        - left_edge_luma_pixels: IdRef
        - upper_left_corner_luma_pixel: IdRef
        - upper_edge_luma_pixels: IdRef
        - upper_right_edge_luma_pixels: IdRef
        - sad_adjustment: IdRef
        - payload: IdRef
      OpSubgroupAvcSicConfigureIpeLumaChromaINTEL:
        opcode: 5794
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - luma_intra_partition_mask: IdRef
        - intra_neighbour_availabilty: IdRef
        - left_edge_luma_pixels: IdRef
        - upper_left_corner_luma_pixel: IdRef
        - upper_edge_luma_pixels: IdRef
        - upper_right_edge_luma_pixels: IdRef
        - left_edge_chroma_pixels: IdRef
        - upper_left_corner_chroma_pixel: IdRef
        - upper_edge_chroma_pixels: IdRef
        - sad_adjustment: IdRef
        - payload: IdRef
      OpSubgroupAvcSicGetMotionVectorMaskINTEL:
        opcode: 5795
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - skip_block_partition_type: IdRef
        - direction: IdRef
      OpSubgroupAvcSicConvertToMcePayloadINTEL:
        opcode: 5796
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicSetIntraLumaShapePenaltyINTEL:
        opcode: 5797
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - packed_shape_penalty: IdRef
        - payload: IdRef
      OpSubgroupAvcSicSetIntraLumaModeCostFunctionINTEL:
        opcode: 5798
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - luma_mode_penalty: IdRef
        - luma_packed_neighbor_modes: IdRef
        - luma_packed_non_dc_penalty: IdRef
        - payload: IdRef
      OpSubgroupAvcSicSetIntraChromaModeCostFunctionINTEL:
        opcode: 5799
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - chroma_mode_base_penalty: IdRef
        - payload: IdRef
      OpSubgroupAvcSicSetBilinearFilterEnableINTEL:
        opcode: 5800
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicSetSkcForwardTransformEnableINTEL:
        opcode: 5801
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - packed_sad_coefficients: IdRef
        - payload: IdRef
      OpSubgroupAvcSicSetBlockBasedRawSkipSadINTEL:
        opcode: 5802
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - block_based_skip_type: IdRef
        - payload: IdRef
      OpSubgroupAvcSicEvaluateIpeINTEL:
        opcode: 5803
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - payload: IdRef
      OpSubgroupAvcSicEvaluateWithSingleReferenceINTEL:
        opcode: 5804
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - ref_image: IdRef
        - payload: IdRef
      OpSubgroupAvcSicEvaluateWithDualReferenceINTEL:
        opcode: 5805
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - fwd_ref_image: IdRef
        - bwd_ref_image: IdRef
        - payload: IdRef
      OpSubgroupAvcSicEvaluateWithMultiReferenceINTEL:
        opcode: 5806
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - packed_reference_ids: IdRef
        - payload: IdRef
      OpSubgroupAvcSicEvaluateWithMultiReferenceInterlacedINTEL:
        opcode: 5807
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - src_image: IdRef
        - packed_reference_ids: IdRef
        - packed_reference_field_polarities: IdRef
        - payload: IdRef
      OpSubgroupAvcSicConvertToMceResultINTEL:
        opcode: 5808
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicGetIpeLumaShapeINTEL:
        opcode: 5809
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicGetBestIpeLumaDistortionINTEL:
        opcode: 5810
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicGetBestIpeChromaDistortionINTEL:
        opcode: 5811
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicGetPackedIpeLumaModesINTEL:
        opcode: 5812
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicGetIpeChromaModeINTEL:
        opcode: 5813
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationChromaINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicGetPackedSkcLumaCountThresholdINTEL:
        opcode: 5814
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicGetPackedSkcLumaSumThresholdINTEL:
        opcode: 5815
        capabilities: [SubgroupAvcMotionEstimationINTEL, SubgroupAvcMotionEstimationIntraINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpSubgroupAvcSicGetInterRawSadsINTEL:
        opcode: 5816
        capabilities: [SubgroupAvcMotionEstimationINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - payload: IdRef
      OpVariableLengthArrayINTEL:
        opcode: 5818
        group: Memory
        capabilities: [VariableLengthArrayINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - length: IdRef
      OpSaveMemoryINTEL:
        opcode: 5819
        group: Memory
        capabilities: [VariableLengthArrayINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
      OpRestoreMemoryINTEL:
        opcode: 5820
        group: Memory
        capabilities: [VariableLengthArrayINTEL]
        operands:
        - ptr: IdRef
      OpArbitraryFloatSinCosPiALTERA:
        opcode: 5840
        aliases: [OpArbitraryFloatSinCosPiINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - m_result: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - rounding_accuracy: LiteralInteger
      OpArbitraryFloatCastALTERA:
        opcode: 5841
        aliases: [OpArbitraryFloatCastINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatCastFromIntALTERA:
        opcode: 5842
        aliases: [OpArbitraryFloatCastFromIntINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - mresult: LiteralInteger
        - from_sign: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatCastToIntALTERA:
        opcode: 5843
        aliases: [OpArbitraryFloatCastToIntINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - to_sign: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatAddALTERA:
        opcode: 5846
        aliases: [OpArbitraryFloatAddINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
        - m_result: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatSubALTERA:
        opcode: 5847
        aliases: [OpArbitraryFloatSubINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatMulALTERA:
        opcode: 5848
        aliases: [OpArbitraryFloatMulINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatDivALTERA:
        opcode: 5849
        aliases: [OpArbitraryFloatDivINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatGTALTERA:
        opcode: 5850
        aliases: [OpArbitraryFloatGTINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
      OpArbitraryFloatGEALTERA:
        opcode: 5851
        aliases: [OpArbitraryFloatGEINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
      OpArbitraryFloatLTALTERA:
        opcode: 5852
        aliases: [OpArbitraryFloatLTINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
      OpArbitraryFloatLEALTERA:
        opcode: 5853
        aliases: [OpArbitraryFloatLEINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
      OpArbitraryFloatEQALTERA:
        opcode: 5854
        aliases: [OpArbitraryFloatEQINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
      OpArbitraryFloatRecipALTERA:
        opcode: 5855
        aliases: [OpArbitraryFloatRecipINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatRSqrtALTERA:
        opcode: 5856
        aliases: [OpArbitraryFloatRSqrtINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatCbrtALTERA:
        opcode: 5857
        aliases: [OpArbitraryFloatCbrtINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatHypotALTERA:
        opcode: 5858
        aliases: [OpArbitraryFloatHypotINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatSqrtALTERA:
        opcode: 5859
        aliases: [OpArbitraryFloatSqrtINTEL]
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatLogINTEL:
        opcode: 5860
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatLog2INTEL:
        opcode: 5861
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatLog10INTEL:
        opcode: 5862
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatLog1pINTEL:
        opcode: 5863
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatExpINTEL:
        opcode: 5864
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatExp2INTEL:
        opcode: 5865
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatExp10INTEL:
        opcode: 5866
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatExpm1INTEL:
        opcode: 5867
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatSinINTEL:
        opcode: 5868
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatCosINTEL:
        opcode: 5869
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatSinCosINTEL:
        opcode: 5870
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatSinPiINTEL:
        opcode: 5871
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatCosPiINTEL:
        opcode: 5872
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatASinINTEL:
        opcode: 5873
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatASinPiINTEL:
        opcode: 5874
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatACosINTEL:
        opcode: 5875
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - m1: LiteralInteger
        - mout: LiteralInteger
        - enable_subnormals: LiteralInteger
        - rounding_mode: LiteralInteger
        - rounding_accuracy: LiteralInteger
      OpArbitraryFloatACosPiINTEL:
        opcode: 5876
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatATanINTEL:
        opcode: 5877
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatATanPiINTEL:
        opcode: 5878
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatATan2INTEL:
        opcode: 5879
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatPowINTEL:
        opcode: 5880
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatPowRINTEL:
        opcode: 5881
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - mb: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpArbitraryFloatPowNINTEL:
        opcode: 5882
        capabilities: [ArbitraryPrecisionFloatingPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - ma: LiteralInteger
        - b: IdRef
        - sign_of_b: LiteralInteger
        - mresult: LiteralInteger
        - subnormal: LiteralInteger
        - rounding: LiteralInteger
        - accuracy: LiteralInteger
      OpLoopControlINTEL:
        opcode: 5887
        group: Reserved
        capabilities: [UnstructuredLoopControlsINTEL]
        extensions: [SPV_INTEL_unstructured_loop_controls]
        role: precedes_terminator
        operands:
        - loop_control_parameters: LiteralInteger*
      OpAliasDomainDeclINTEL:
        opcode: 5911
        capabilities: [MemoryAccessAliasingINTEL]
        extensions: [SPV_INTEL_memory_access_aliasing]
        section: annotations
        operands:
        - result: IdResult
        - name: IdRef?
      OpAliasScopeDeclINTEL:
        opcode: 5912
        capabilities: [MemoryAccessAliasingINTEL]
        extensions: [SPV_INTEL_memory_access_aliasing]
        section: annotations
        operands:
        - result: IdResult
        - alias_domain: IdRef
        - name: IdRef?
      OpAliasScopeListDeclINTEL:
        opcode: 5913
        capabilities: [MemoryAccessAliasingINTEL]
        extensions: [SPV_INTEL_memory_access_aliasing]
        section: annotations
        operands:
        - result: IdResult
        - alias_scopes: IdRef*
      OpFixedSqrtALTERA:
        opcode: 5923
        aliases: [OpFixedSqrtINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedRecipALTERA:
        opcode: 5924
        aliases: [OpFixedRecipINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedRsqrtALTERA:
        opcode: 5925
        aliases: [OpFixedRsqrtINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedSinALTERA:
        opcode: 5926
        aliases: [OpFixedSinINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedCosALTERA:
        opcode: 5927
        aliases: [OpFixedCosINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedSinCosALTERA:
        opcode: 5928
        aliases: [OpFixedSinCosINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedSinPiALTERA:
        opcode: 5929
        aliases: [OpFixedSinPiINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedCosPiALTERA:
        opcode: 5930
        aliases: [OpFixedCosPiINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedSinCosPiALTERA:
        opcode: 5931
        aliases: [OpFixedSinCosPiINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedLogALTERA:
        opcode: 5932
        aliases: [OpFixedLogINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpFixedExpALTERA:
        opcode: 5933
        aliases: [OpFixedExpINTEL]
        capabilities: [ArbitraryPrecisionFixedPointALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
        - s: LiteralInteger
        - i: LiteralInteger
        - r_i: LiteralInteger
        - q: LiteralInteger
        - o: LiteralInteger
      OpPtrCastToCrossWorkgroupALTERA:
        opcode: 5934
        aliases: [OpPtrCastToCrossWorkgroupINTEL]
        capabilities: [USMStorageClassesALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
      OpCrossWorkgroupCastToPtrALTERA:
        opcode: 5938
        aliases: [OpCrossWorkgroupCastToPtrINTEL]
        capabilities: [USMStorageClassesALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
      OpReadPipeBlockingALTERA:
        opcode: 5946
        aliases: [OpReadPipeBlockingINTEL]
        capabilities: [BlockingPipesALTERA]
        operands:
        - pipe: IdRef
        - pointer: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpWritePipeBlockingALTERA:
        opcode: 5947
        aliases: [OpWritePipeBlockingINTEL]
        capabilities: [BlockingPipesALTERA]
        operands:
        - pipe: IdRef
        - pointer: IdRef
        - packet_size: IdRef
        - packet_alignment: IdRef
      OpFPGARegALTERA:
        opcode: 5949
        aliases: [OpFPGARegINTEL]
        capabilities: [FPGARegALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - input: IdRef
      OpRayQueryGetRayTMinKHR:
        opcode: 6016
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
      OpRayQueryGetRayFlagsKHR:
        opcode: 6017
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
      OpRayQueryGetIntersectionTKHR:
        opcode: 6018
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionInstanceCustomIndexKHR:
        opcode: 6019
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionInstanceIdKHR:
        opcode: 6020
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR:
        opcode: 6021
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionGeometryIndexKHR:
        opcode: 6022
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionPrimitiveIndexKHR:
        opcode: 6023
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionBarycentricsKHR:
        opcode: 6024
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionFrontFaceKHR:
        opcode: 6025
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionCandidateAABBOpaqueKHR:
        opcode: 6026
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
      OpRayQueryGetIntersectionObjectRayDirectionKHR:
        opcode: 6027
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionObjectRayOriginKHR:
        opcode: 6028
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetWorldRayDirectionKHR:
        opcode: 6029
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
      OpRayQueryGetWorldRayOriginKHR:
        opcode: 6030
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
      OpRayQueryGetIntersectionObjectToWorldKHR:
        opcode: 6031
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpRayQueryGetIntersectionWorldToObjectKHR:
        opcode: 6032
        group: Reserved
        capabilities: [RayQueryKHR]
        extensions: [SPV_KHR_ray_query]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ray_query: IdRef
        - intersection: IdRef
      OpAtomicFAddEXT:
        opcode: 6035
        group: Atomic
        capabilities:
        - AtomicFloat16AddEXT
        - AtomicFloat32AddEXT
        - AtomicFloat64AddEXT
        - AtomicFloat16VectorNV
        extensions: [SPV_EXT_shader_atomic_float_add]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - memory: IdScope
        - semantics: IdMemorySemantics
        - value: IdRef
      OpTypeBufferSurfaceINTEL:
        opcode: 6086
        group: Type-Declaration
        capabilities: [VectorComputeINTEL]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
        - access_qualifier: AccessQualifier
      OpTypeStructContinuedINTEL:
        opcode: 6090
        group: Type-Declaration
        capabilities: [LongCompositesINTEL]
        section: globals
        role: continuation
        operands:
        - member_types: IdRef*
      OpConstantCompositeContinuedINTEL:
        opcode: 6091
        group: Constant-Creation
        capabilities: [LongCompositesINTEL]
        section: globals
        role: continuation
        operands:
        - constituents: IdRef*
      OpSpecConstantCompositeContinuedINTEL:
        opcode: 6092
        group: Constant-Creation
        capabilities: [LongCompositesINTEL]
        section: globals
        role: continuation
        operands:
        - constituents: IdRef*
      OpCompositeConstructContinuedINTEL:
        opcode: 6096
        group: Composite
        capabilities: [LongCompositesINTEL]
        operands:
        - constituents: IdRef*
      OpConvertFToBF16INTEL:
        opcode: 6116
        group: Conversion
        capabilities: [BFloat16ConversionINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - float_value: IdRef
      OpConvertBF16ToFINTEL:
        opcode: 6117
        group: Conversion
        capabilities: [BFloat16ConversionINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - b_float16_value: IdRef
      OpControlBarrierArriveEXT:
        opcode: 6142
        group: Barrier
        aliases: [OpControlBarrierArriveINTEL]
        capabilities: [SplitBarrierEXT]
        operands:
        - execution: IdScope
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpControlBarrierWaitEXT:
        opcode: 6143
        group: Barrier
        aliases: [OpControlBarrierWaitINTEL]
        capabilities: [SplitBarrierEXT]
        operands:
        - execution: IdScope
        - memory: IdScope
        - semantics: IdMemorySemantics
      OpArithmeticFenceEXT:
        opcode: 6145
        group: Miscellaneous
        capabilities: [ArithmeticFenceEXT]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - target: IdRef
      OpTaskSequenceCreateALTERA:
        opcode: 6163
        aliases: [OpTaskSequenceCreateINTEL]
        capabilities: [TaskSequenceALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - function: IdRef
        - pipelined: LiteralInteger
        - use_stall_enable_clusters: LiteralInteger
        - get_capacity: LiteralInteger
        - async_capacity: LiteralInteger
      OpTaskSequenceAsyncALTERA:
        opcode: 6164
        aliases: [OpTaskSequenceAsyncINTEL]
        capabilities: [TaskSequenceALTERA]
        operands:
        - sequence: IdRef
        - arguments: IdRef*
      OpTaskSequenceGetALTERA:
        opcode: 6165
        aliases: [OpTaskSequenceGetINTEL]
        capabilities: [TaskSequenceALTERA]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - sequence: IdRef
      OpTaskSequenceReleaseALTERA:
        opcode: 6166
        aliases: [OpTaskSequenceReleaseINTEL]
        capabilities: [TaskSequenceALTERA]
        operands:
        - sequence: IdRef
      OpTypeTaskSequenceALTERA:
        opcode: 6199
        aliases: [OpTypeTaskSequenceINTEL]
        capabilities: [TaskSequenceALTERA]
        section: globals
        merge: at_once
        operands:
        - result: IdResult
      OpSubgroupBlockPrefetchINTEL:
        opcode: 6221
        group: Group
        capabilities: [SubgroupBufferPrefetchINTEL]
        operands:
        - ptr: IdRef
        - num_bytes: IdRef
        - memory_access: MemoryAccess?
      OpSubgroup2DBlockLoadINTEL:
        opcode: 6231
        group: Group
        capabilities: [Subgroup2DBlockIOINTEL]
        operands:
        - element_size: IdRef
        - block_width: IdRef
        - block_height: IdRef
        - block_count: IdRef
        - src_base_pointer: IdRef
        - memory_width: IdRef
        - memory_height: IdRef
        - memory_pitch: IdRef
        - coordinate: IdRef
        - dst_pointer: IdRef
      OpSubgroup2DBlockLoadTransformINTEL:
        opcode: 6232
        group: Group
        capabilities: [Subgroup2DBlockTransformINTEL]
        operands:
        - element_size: IdRef
        - block_width: IdRef
        - block_height: IdRef
        - block_count: IdRef
        - src_base_pointer: IdRef
        - memory_width: IdRef
        - memory_height: IdRef
        - memory_pitch: IdRef
        - coordinate: IdRef
        - dst_pointer: IdRef
      OpSubgroup2DBlockLoadTransposeINTEL:
        opcode: 6233
        group: Group
        capabilities: [Subgroup2DBlockTransposeINTEL]
        operands:
        - element_size: IdRef
        - block_width: IdRef
        - block_height: IdRef
        - block_count: IdRef
        - src_base_pointer: IdRef
        - memory_width: IdRef
        - memory_height: IdRef
        - memory_pitch: IdRef
        - coordinate: IdRef
        - dst_pointer: IdRef
      OpSubgroup2DBlockPrefetchINTEL:
        opcode: 6234
        group: Group
        capabilities: [Subgroup2DBlockIOINTEL]
        operands:
        - element_size: IdRef
        - block_width: IdRef
        - block_height: IdRef
        - block_count: IdRef
        - src_base_pointer: IdRef
        - memory_width: IdRef
        - memory_height: IdRef
        - memory_pitch: IdRef
        - coordinate: IdRef
      OpSubgroup2DBlockStoreINTEL:
        opcode: 6235
        group: Group
        capabilities: [Subgroup2DBlockIOINTEL]
        operands:
        - element_size: IdRef
        - block_width: IdRef
        - block_height: IdRef
        - block_count: IdRef
        - src_pointer: IdRef
        - dst_base_pointer: IdRef
        - memory_width: IdRef
        - memory_height: IdRef
        - memory_pitch: IdRef
        - coordinate: IdRef
      OpSubgroupMatrixMultiplyAccumulateINTEL:
        opcode: 6237
        group: Group
        capabilities: [SubgroupMatrixMultiplyAccumulateINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - k_dim: IdRef
        - matrix_a: IdRef
        - matrix_b: IdRef
        - matrix_c: IdRef
        - matrix_multiply_accumulate_operands: MatrixMultiplyAccumulateOperands?
      OpBitwiseFunctionINTEL:
        opcode: 6242
        group: Bit
        capabilities: [TernaryBitwiseFunctionINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - a: IdRef
        - b: IdRef
        - c: IdRef
        - lut_index: IdRef
      OpUntypedVariableLengthArrayINTEL:
        opcode: 6244
        group: Memory
        capabilities: [UntypedVariableLengthArrayINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - element_type: IdRef
        - length: IdRef
      OpConditionalExtensionINTEL:
        opcode: 6248
        group: Extension
        capabilities: [SpecConditionalINTEL]
        provisional: true
        section: extensions
        merge: at_once
        operands:
        - condition: IdRef
        - name: LiteralString
      OpConditionalEntryPointINTEL:
        opcode: 6249
        group: Mode-Setting
        capabilities: [SpecConditionalINTEL]
        provisional: true
        section: entry_points
        operands:
        - condition: IdRef
        - execution_model: ExecutionModel
        - entry_point: IdRef
        - name: LiteralString
        - interface: IdRef*
      OpConditionalCapabilityINTEL:
        opcode: 6250
        group: Mode-Setting
        capabilities: [SpecConditionalINTEL]
        provisional: true
        section: capabilities
        merge: at_once
        operands:
        - condition: IdRef
        - capability: Capability
      OpSpecConstantTargetINTEL:
        opcode: 6251
        group: Constant-Creation
        capabilities: [FunctionVariantsINTEL]
        provisional: true
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - target: LiteralInteger
        - features: LiteralInteger*
      OpSpecConstantArchitectureINTEL:
        opcode: 6252
        group: Constant-Creation
        capabilities: [FunctionVariantsINTEL]
        provisional: true
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - category: LiteralInteger
        - family: LiteralInteger
        - opcode: LiteralInteger
        - architecture: LiteralInteger
      OpSpecConstantCapabilitiesINTEL:
        opcode: 6253
        group: Constant-Creation
        capabilities: [FunctionVariantsINTEL]
        provisional: true
        section: globals
        operands:
        - result_type: IdResultType
        - result: IdResult
        - capabilities: Capability*
      OpConditionalCopyObjectINTEL:
        opcode: 6254
        group: Composite
        capabilities: [SpecConditionalINTEL]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - conditions: IdRef*
      OpPredicatedLoadINTEL:
        opcode: 6258
        group: Memory
        capabilities: [PredicatedIOINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - pointer: IdRef
        - predicate: IdRef
        - default_value: IdRef
        - memory_access: MemoryAccess?
      OpPredicatedStoreINTEL:
        opcode: 6259
        group: Memory
        capabilities: [PredicatedIOINTEL]
        operands:
        - pointer: IdRef
        - object: IdRef
        - predicate: IdRef
        - memory_access: MemoryAccess?
      OpGroupIMulKHR:
        opcode: 6401
        group: Group
        capabilities: [GroupUniformArithmeticKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupFMulKHR:
        opcode: 6402
        group: Group
        capabilities: [GroupUniformArithmeticKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupBitwiseAndKHR:
        opcode: 6403
        group: Group
        capabilities: [GroupUniformArithmeticKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupBitwiseOrKHR:
        opcode: 6404
        group: Group
        capabilities: [GroupUniformArithmeticKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupBitwiseXorKHR:
        opcode: 6405
        group: Group
        capabilities: [GroupUniformArithmeticKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupLogicalAndKHR:
        opcode: 6406
        group: Group
        capabilities: [GroupUniformArithmeticKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupLogicalOrKHR:
        opcode: 6407
        group: Group
        capabilities: [GroupUniformArithmeticKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpGroupLogicalXorKHR:
        opcode: 6408
        group: Group
        capabilities: [GroupUniformArithmeticKHR]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - execution: IdScope
        - operation: GroupOperation
        - x: IdRef
      OpRoundFToTF32INTEL:
        opcode: 6426
        group: Conversion
        capabilities: [TensorFloat32RoundingINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - float_value: IdRef
      OpMaskedGatherINTEL:
        opcode: 6428
        group: Memory
        capabilities: [MaskedGatherScatterINTEL]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - ptr_vector: IdRef
        - alignment: LiteralInteger
        - mask: IdRef
        - fill_empty: IdRef
      OpMaskedScatterINTEL:
        opcode: 6429
        group: Memory
        capabilities: [MaskedGatherScatterINTEL]
        operands:
        - input_vector: IdRef
        - ptr_vector: IdRef
        - alignment: LiteralInteger
        - mask: IdRef
      OpConvertHandleToImageINTEL:
        opcode: 6529
        group: Image
        capabilities: [BindlessImagesINTEL]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpConvertHandleToSamplerINTEL:
        opcode: 6530
        group: Image
        capabilities: [BindlessImagesINTEL]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpConvertHandleToSampledImageINTEL:
        opcode: 6531
        group: Image
        capabilities: [BindlessImagesINTEL]
        provisional: true
        operands:
        - result_type: IdResultType
        - result: IdResult
        - operand: IdRef
      OpFDot2MixAcc32VALVE:
        opcode: 6916
        group: Reserved
        capabilities: [DotProductFloat16AccFloat32VALVE, DotProductBFloat16AccVALVE]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - accumulator: IdRef
      OpFDot2MixAcc16VALVE:
        opcode: 6917
        group: Reserved
        capabilities: [DotProductFloat16AccFloat16VALVE, DotProductBFloat16AccVALVE]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - accumulator: IdRef
      OpFDot4MixAcc32VALVE:
        opcode: 6918
        group: Reserved
        capabilities: [DotProductFloat8AccFloat32VALVE]
        operands:
        - result_type: IdResultType
        - result: IdResult
        - vector_1: IdRef
        - vector_2: IdRef
        - accumulator: IdRef
  TOSA_001000_1:
    version: '1000001.1'
    extends: SpirV
    imported_as: TOSA.001000.1
    haskell_prefix: Data.SpirV.Enum.TOSA_001000_1
    instructions:
      ARGMAX:
        opcode: 0
        operands:
        - axis: IdRef
        - nan_mode: IdRef
        - input: IdRef
      AVG_POOL2D:
        opcode: 1
        operands:
        - kernel: IdRef
        - stride: IdRef
        - pad: IdRef
        - acc_type: IdRef
        - input: IdRef
        - input_zp: IdRef
        - output_zp: IdRef
      CONV2D:
        opcode: 2
        operands:
        - pad: IdRef
        - stride: IdRef
        - dilation: IdRef
        - acc_type: IdRef
        - local_bound: IdRef
        - input: IdRef
        - weight: IdRef
        - bias: IdRef
        - input_zp: IdRef
        - weight_zp: IdRef
      CONV3D:
        opcode: 3
        operands:
        - pad: IdRef
        - stride: IdRef
        - dilation: IdRef
        - acc_type: IdRef
        - local_bound: IdRef
        - input: IdRef
        - weight: IdRef
        - bias: IdRef
        - input_zp: IdRef
        - weight_zp: IdRef
      DEPTHWISE_CONV2D:
        opcode: 4
        operands:
        - pad: IdRef
        - stride: IdRef
        - dilation: IdRef
        - acc_type: IdRef
        - local_bound: IdRef
        - input: IdRef
        - weight: IdRef
        - bias: IdRef
        - input_zp: IdRef
        - weight_zp: IdRef
      FFT2D:
        opcode: 5
        operands:
        - inverse: IdRef
        - local_bound: IdRef
        - input_real: IdRef
        - input_imag: IdRef
      MATMUL:
        opcode: 6
        operands:
        - a: IdRef
        - b: IdRef
        - a_zp: IdRef
        - b_zp: IdRef
      MAX_POOL2D:
        opcode: 7
        operands:
        - kernel: IdRef
        - stride: IdRef
        - pad: IdRef
        - nan_mode: IdRef
        - input: IdRef
      RFFT2D:
        opcode: 8
        operands:
        - local_bound: IdRef
        - input_real: IdRef
      TRANSPOSE_CONV2D:
        opcode: 9
        operands:
        - out_pad: IdRef
        - stride: IdRef
        - acc_type: IdRef
        - local_bound: IdRef
        - input: IdRef
        - weight: IdRef
        - bias: IdRef
        - input_zp: IdRef
        - weight_zp: IdRef
      CLAMP:
        opcode: 10
        operands:
        - min_val: IdRef
        - max_val: IdRef
        - nan_mode: IdRef
        - input: IdRef
      ERF:
        opcode: 11
        operands:
        - input: IdRef
      SIGMOID:
        opcode: 12
        operands:
        - input: IdRef
      TANH:
        opcode: 13
        operands:
        - input: IdRef
      ADD:
        opcode: 14
        operands:
        - input1: IdRef
        - input2: IdRef
      ARITHMETIC_RIGHT_SHIFT:
        opcode: 15
        operands:
        - round: IdRef
        - input1: IdRef
        - input2: IdRef
      BITWISE_AND:
        opcode: 16
        operands:
        - input1: IdRef
        - input2: IdRef
      BITWISE_OR:
        opcode: 17
        operands:
        - input1: IdRef
        - input2: IdRef
      BITWISE_XOR:
        opcode: 18
        operands:
        - input1: IdRef
        - input2: IdRef
      INTDIV:
        opcode: 19
        operands:
        - input1: IdRef
        - input2: IdRef
      LOGICAL_AND:
        opcode: 20
        operands:
        - input1: IdRef
        - input2: IdRef
      LOGICAL_LEFT_SHIFT:
        opcode: 21
        operands:
        - input1: IdRef
        - input2: IdRef
      LOGICAL_RIGHT_SHIFT:
        opcode: 22
        operands:
        - input1: IdRef
        - input2: IdRef
      LOGICAL_OR:
        opcode: 23
        operands:
        - input1: IdRef
        - input2: IdRef
      LOGICAL_XOR:
        opcode: 24
        operands:
        - input1: IdRef
        - input2: IdRef
      MAXIMUM:
        opcode: 25
        operands:
        - nan_mode: IdRef
        - input1: IdRef
        - input2: IdRef
      MINIMUM:
        opcode: 26
        operands:
        - nan_mode: IdRef
        - input1: IdRef
        - input2: IdRef
      MUL:
        opcode: 27
        operands:
        - input1: IdRef
        - input2: IdRef
        - shift: IdRef
      POW:
        opcode: 28
        operands:
        - input1: IdRef
        - input2: IdRef
      SUB:
        opcode: 29
        operands:
        - input1: IdRef
        - input2: IdRef
      TABLE:
        opcode: 30
        operands:
        - input1: IdRef
        - table: IdRef
      ABS:
        opcode: 31
        operands:
        - input1: IdRef
      BITWISE_NOT:
        opcode: 32
        operands:
        - input1: IdRef
      CEIL:
        opcode: 33
        operands:
        - input1: IdRef
      CLZ:
        opcode: 34
        operands:
        - input1: IdRef
      COS:
        opcode: 35
        operands:
        - input1: IdRef
      EXP:
        opcode: 36
        operands:
        - input1: IdRef
      FLOOR:
        opcode: 37
        operands:
        - input1: IdRef
      LOG:
        opcode: 38
        operands:
        - input1: IdRef
      LOGICAL_NOT:
        opcode: 39
        operands:
        - input1: IdRef
      NEGATE:
        opcode: 40
        operands:
        - input1: IdRef
        - input1_zp: IdRef
        - output_zp: IdRef
      RECIPROCAL:
        opcode: 41
        operands:
        - input1: IdRef
      RSQRT:
        opcode: 42
        operands:
        - input1: IdRef
      SIN:
        opcode: 43
        operands:
        - input1: IdRef
      SELECT:
        opcode: 44
        operands:
        - input1: IdRef
        - input2: IdRef
        - input3: IdRef
      EQUAL:
        opcode: 45
        operands:
        - input1: IdRef
        - input2: IdRef
      GREATER:
        opcode: 46
        operands:
        - input1: IdRef
        - input2: IdRef
      GREATER_EQUAL:
        opcode: 47
        operands:
        - input1: IdRef
        - input2: IdRef
      REDUCE_ALL:
        opcode: 48
        operands:
        - axis: IdRef
        - input: IdRef
      REDUCE_ANY:
        opcode: 49
        operands:
        - axis: IdRef
        - input: IdRef
      REDUCE_MAX:
        opcode: 50
        operands:
        - axis: IdRef
        - nan_mode: IdRef
        - input: IdRef
      REDUCE_MIN:
        opcode: 51
        operands:
        - axis: IdRef
        - nan_mode: IdRef
        - input: IdRef
      REDUCE_PRODUCT:
        opcode: 52
        operands:
        - axis: IdRef
        - input: IdRef
      REDUCE_SUM:
        opcode: 53
        operands:
        - axis: IdRef
        - input: IdRef
      CONCAT:
        opcode: 54
        operands:
        - axis: IdRef
        - input1: IdRef*
      PAD:
        opcode: 55
        operands:
        - input1: IdRef
        - padding: IdRef
        - pad_const: IdRef
      RESHAPE:
        opcode: 56
        operands:
        - input1: IdRef
        - shape: IdRef
      REVERSE:
        opcode: 57
        operands:
        - axis: IdRef
        - input1: IdRef
      SLICE:
        opcode: 58
        operands:
        - input1: IdRef
        - start: IdRef
        - size: IdRef
      TILE:
        opcode: 59
        operands:
        - input1: IdRef
        - multiples: IdRef
      TRANSPOSE:
        opcode: 60
        operands:
        - perms: IdRef
        - input1: IdRef
      GATHER:
        opcode: 61
        operands:
        - values: IdRef
        - indices: IdRef
      SCATTER:
        opcode: 62
        operands:
        - values_in: IdRef
        - indices: IdRef
        - input: IdRef
      RESIZE:
        opcode: 63
        operands:
        - mode: IdRef
        - input: IdRef
        - scale: IdRef
        - offset: IdRef
        - border: IdRef
      CAST:
        opcode: 64
        operands:
        - input: IdRef
      RESCALE:
        opcode: 65
        operands:
        - scale32: IdRef
        - rounding_mode: IdRef
        - per_channel: IdRef
        - input_unsigned: IdRef
        - output_unsigned: IdRef
        - input: IdRef
        - multiplier: IdRef
        - shift: IdRef
        - input_zp: IdRef
        - output_zp: IdRef
