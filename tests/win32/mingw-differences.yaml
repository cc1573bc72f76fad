# Each record whose layout differs from clang's on MinGW-w64 10's headers, by cause.
# The causes are model-labelled, from the two definitions side by side.
# `json` and `winmd` list the records that differ for that input alone.

- fault: metadata
  why: It gives one element to a last array that has none. The offsets agree.
  records: [ACTIVATION_CONTEXT_COMPATIBILITY_INFORMATION,
    ADPCMWAVEFORMAT, EVENTSFORLOGFILE, MIDL_FORMAT_STRING, MINIDUMP_MEMORY64_LIST,
    MINIDUMP_MEMORY_LIST, MINIDUMP_MODULE_LIST, MINIDUMP_STRING, MINIDUMP_THREAD_EX_LIST,
    MINIDUMP_THREAD_LIST, PACKEDEVENTINFO, PERSISTENT_RESERVE_COMMAND,
    STORAGE_MEDIA_SERIAL_NUMBER_DATA, WLAN_INTERFACE_INFO_LIST, WMIREGINFOW,
    WNODE_SINGLE_INSTANCE]
- fault: metadata
  why: The header has a C form and a C++ form, whose base is padded. It has the C++ form.
  records: [CHARFORMAT2A, CHARFORMAT2W]
- fault: metadata
  why: It names the struct after a typedef of a pointer to it.
  winmd: [NDR_SCONTEXT]

- fault: MinGW
  why: It lacks fields, or array elements, that later versions of Windows added.
  records: [ATTACH_VIRTUAL_DISK_PARAMETERS, AutoProxyHelperVtbl, CACHE_RELATIONSHIP,
    COMPATIBILITY_CONTEXT_ELEMENT, CREATE_VIRTUAL_DISK_PARAMETERS, CRYPT_PROVIDER_DATA,
    CRYPT_RETRIEVE_AUX_INFO, DOT11_EXTSTA_ATTRIBUTES, DRIVE_LAYOUT_INFORMATION_EX,
    DRIVE_LAYOUT_INFORMATION_MBR, I_RpcProxyCallbackInterface, IKEV2_CONFIG_PARAMS,
    IMAGE_AUX_SYMBOL, IMAGE_LOAD_CONFIG_DIRECTORY32, IMAGE_LOAD_CONFIG_DIRECTORY64,
    MIDL_STUB_MESSAGE, MPRAPI_ADMIN_DLL_CALLBACKS, NTFS_EXTENDED_VOLUME_DATA,
    NTFS_STATISTICS, NUMA_NODE_RELATIONSHIP, OPEN_VIRTUAL_DISK_PARAMETERS,
    PROCESSOR_RELATIONSHIP, PROPSHEETPAGEA, PROPSHEETPAGEW, RASCONNA, RASCONNSTATUSA,
    RASCONNSTATUSW, RASCONNW, RASDIALEXTENSIONS, RASDIALPARAMSA, RASDIALPARAMSW, RASENTRYA,
    RASENTRYW, SCRUB_DATA_INPUT, SCRUB_DATA_OUTPUT, SERVER_INFO_598,
    STORAGE_MINIPORT_DESCRIPTOR, SYSTEM_BATTERY_STATE, SYSTEM_POWER_CAPABILITIES,
    TOKEN_ACCESS_INFORMATION, TOKEN_AUDIT_POLICY, WINTRUST_DATA, XSTATE_CONFIGURATION]
- fault: MinGW
  why: Its fields are not those of the SDK that the metadata was made from.
  records: [EAP_CONFIG_INPUT_FIELD_ARRAY, EAP_CRED_EXPIRY_REQ, EMREXTCREATEPEN,
    FULL_PTR_XLAT_TABLES, POWER_MONITOR_INVOCATION, POWER_SESSION_RIT_STATE,
    RDR_CALLOUT_STATE, SUPPORTED_OS_INFO, XSAVE_FORMAT]
- fault: MinGW
  why: It has the order of Microsoft's manual, which is not that of the SDK's header.
  records: [PRINTPROCESSOR_CAPS_2]
- fault: MinGW
  why: It has a union where the SDK has a struct, or a struct for a union.
  records: [MIB_IPDESTROW, MIB_IPDESTTABLE, MINIDUMP_CALLBACK_OUTPUT]
- fault: MinGW
  why: Its packing is not the SDK's.
  records: [IPV6_ADDRESS_EX, TIMECAPS]
- fault: MinGW
  why: Its `pack(4)` lowers the alignment of the `CONTEXT` in these. Microsoft's compiler keeps that.
  records: [MINIDUMP_CALLBACK_INPUT, MINIDUMP_THREAD_CALLBACK, MINIDUMP_THREAD_EX_CALLBACK]
- fault: MinGW
  why: Its bit-fields add up to 33 bits.
  records: [PROCESS_MITIGATION_DYNAMIC_CODE_POLICY]
- fault: MinGW
  why: Its `time_t` has 32 bits on i686.
  records: [IP_ADAPTER_INFO]
- fault: MinGW
  why: Its later fields need `CERT_CHAIN_PARA_HAS_EXTRA_FIELDS`, as the metadata assumes.
  winmd: [CERT_CHAIN_PARA]
- fault: MinGW
  why: It leaves the struct `u` anonymous, so there `u` names the union in it. The bytes agree.
  records: [userSTGMEDIUM]
