# What win32json does not say of DirectML and Direct3D 12, from their manuals.
format: 1
license: MIT

edit:
  DML_OPERATOR_DESC.Desc:
    tag: Type
    cases:
      DML_OPERATOR_*: DML_*_OPERATOR_DESC
      DML_OPERATOR_INVALID: void
      DML_OPERATOR_SCATTER_ELEMENTS: DML_SCATTER_OPERATOR_DESC
  DML_TENSOR_DESC.Desc:
    tag: Type
    cases: {DML_TENSOR_TYPE_BUFFER: DML_BUFFER_TENSOR_DESC}
  DML_BINDING_DESC.Desc:
    tag: Type
    cases:
      DML_BINDING_TYPE_*: DML_*_BINDING
      DML_BINDING_TYPE_NONE: void
  DML_GRAPH_NODE_DESC.Desc:
    tag: Type
    cases: {DML_GRAPH_NODE_TYPE_OPERATOR: DML_OPERATOR_GRAPH_NODE_DESC}
  DML_GRAPH_EDGE_DESC.Desc:
    tag: Type
    cases:
      DML_GRAPH_EDGE_TYPE_*: DML_*_GRAPH_EDGE_DESC
      DML_GRAPH_EDGE_TYPE_INVALID: void

  DML_BUFFER_TENSOR_DESC.Sizes: &per_dimension {length: DimensionCount}
  DML_BUFFER_TENSOR_DESC.Strides: {length: DimensionCount, optional: true}
  DML_*_OPERATOR_DESC.Strides: *per_dimension
  DML_*_OPERATOR_DESC.WindowSize: *per_dimension
  DML_*_OPERATOR_DESC.Dilations: *per_dimension
  DML_*_OPERATOR_DESC.StartPadding: *per_dimension
  DML_*_OPERATOR_DESC.EndPadding: *per_dimension
  DML_*_OPERATOR_DESC.OutputPadding: *per_dimension
  DML_RESAMPLE[1_]*_OPERATOR_DESC.*s: *per_dimension
  DML_SLICE*_OPERATOR_DESC.*s: *per_dimension
  DML_RESAMPLE_OPERATOR_DESC.Scales: {length: ScaleCount}
  DML_*_OPERATOR_DESC.Axes: {length: AxisCount}
  DML_*_OPERATOR_DESC.ActivationDescs: {length: ActivationDescCount}
  DML_*_OPERATOR_DESC.FusedActivation: {optional: true}
  DML_*_OPERATOR_DESC.ScaleBias: {optional: true}
  DML_JOIN_OPERATOR_DESC.InputTensors: {length: InputCount}
  DML_SPLIT_OPERATOR_DESC.OutputTensors: {length: OutputCount}
  DML_TILE_OPERATOR_DESC.Repeats: {length: RepeatsCount}
  DML_VALUE_SCALE_2D_OPERATOR_DESC.Bias: {length: ChannelCount}
  DML_BUFFER_ARRAY_BINDING.Bindings: {length: BindingCount}
  DML_GRAPH_DESC.Nodes: {length: NodeCount}
  DML_GRAPH_DESC.InputEdges: {length: InputEdgeCount}
  DML_GRAPH_DESC.OutputEdges: {length: OutputEdgeCount}
  DML_GRAPH_DESC.IntermediateEdges: {length: IntermediateEdgeCount}
  DML_FEATURE_QUERY_FEATURE_LEVELS.RequestedFeatureLevels: {length: RequestedFeatureLevelCount}

  # The GPU reads these arguments later, or takes an integer among them as an address.
  ID3D12*CommandList.*: {safe: false}
  ID3D12CommandQueue.*: {safe: false}
  ID3D12CommandAllocator.Reset: {safe: false}
  IDMLCommandRecorder.RecordDispatch: {safe: false}
