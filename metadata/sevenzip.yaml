format: 1
api: sevenzip
version: "1.0.0"
doc: Reading archives with 7-Zip's library.
origin: The binary interface of 7z.so, as Debian 12 builds it
library: 7z.so
# Builds before 7-Zip 23 may have two destructor slots after Release. This one has none.
com: platform
targets: linux

constants:
  CLSID_FormatZip: {type: guid, value: 23170f69-40c1-278a-1000-000110010000}
  CLSID_Format7z: {type: guid, value: 23170f69-40c1-278a-1000-000110070000}
  CLSID_FormatTar: {type: guid, value: 23170f69-40c1-278a-1000-000110ee0000}

enums:
  PropertyId:
    type: u32
    values: {kpidPath: 3, kpidIsDir: 6, kpidSize: 7, kpidPackSize: 8, kpidCRC: 19}
  VarType:
    type: u16
    values: {VT_EMPTY: 0, VT_BSTR: 8, VT_BOOL: 11, VT_UI4: 19, VT_UI8: 21, VT_FILETIME: 64}
  SeekOrigin:
    type: u32
    values: {STREAM_SEEK_SET: 0, STREAM_SEEK_CUR: 1, STREAM_SEEK_END: 2}
  AskMode:
    values: {kExtract: 0, kTest: 1, kSkip: 2}
  OperationResult:
    values: {kOK: 0, kUnsupportedMethod: 1, kDataError: 2, kCRCError: 3}

structs:
  PROPVARIANT:
    doc: A property's value. `vt` says which member holds it, and VariantClear frees it.
    fields:
      - vt: VarType
      - reserved: u16[3]
      - value:
          anonymous: true
          union:
            - boolVal: i16
            - ulVal: u32
            - uhVal: u64
            - bstrVal: {type: const wchar*, string: true}

interfaces:
  ISequentialInStream:
    base: IUnknown
    iid: 23170f69-40c1-278a-0000-000300010000
    methods:
      - Read:
          doc: Fills the start of `data`. Only the end of the stream gives no bytes.
          params:
            - data: {type: void*, dir: out, byte_length: size}
            - size: u32
            - processedSize: {type: u32*, dir: out, optional: true}
          returns: hresult
  ISequentialOutStream:
    base: IUnknown
    iid: 23170f69-40c1-278a-0000-000300020000
    methods:
      - Write:
          params:
            - data: {type: const void*, dir: in, byte_length: size}
            - size: u32
            - processedSize: {type: u32*, dir: out, optional: true}
          returns: hresult
  IInStream:
    base: ISequentialInStream
    iid: 23170f69-40c1-278a-0000-000300030000
    methods:
      - Seek:
          params:
            - offset: i64
            - seekOrigin: SeekOrigin
            - newPosition: {type: u64*, dir: out, optional: true}
          returns: hresult
  IProgress:
    base: IUnknown
    iid: 23170f69-40c1-278a-0000-000000050000
    methods:
      - SetTotal: {params: [total: u64], returns: hresult}
      - SetCompleted:
          params:
            - completeValue: {type: const u64*, dir: in, optional: true}
          returns: hresult
  IArchiveOpenCallback:
    base: IUnknown
    iid: 23170f69-40c1-278a-0000-000600100000
    methods:
      - SetTotal:
          params:
            - files: {type: const u64*, dir: in, optional: true}
            - bytes: {type: const u64*, dir: in, optional: true}
          returns: hresult
      - SetCompleted:
          params:
            - files: {type: const u64*, dir: in, optional: true}
            - bytes: {type: const u64*, dir: in, optional: true}
          returns: hresult
  IArchiveExtractCallback:
    base: IProgress
    iid: 23170f69-40c1-278a-0000-000600200000
    methods:
      - GetStream:
          doc: Where an item's bytes go. With no stream, the item is skipped.
          params:
            - index: u32
            - outStream: {type: ISequentialOutStream**, dir: out, optional: true}
            - askExtractMode: AskMode
          returns: hresult
      - PrepareOperation: {params: [askExtractMode: AskMode], returns: hresult}
      - SetOperationResult: {params: [opRes: OperationResult], returns: hresult}
  IInArchive:
    base: IUnknown
    iid: 23170f69-40c1-278a-0000-000600600000
    methods:
      - Open:
          doc: Gives S_FALSE if the stream is no archive of this format.
          multiple_success: true
          params:
            - stream: IInStream*
            - maxCheckStartPosition: {type: const u64*, dir: in, optional: true}
            - openCallback: {type: IArchiveOpenCallback*, optional: true}
          returns: hresult
      - Close: {returns: hresult}
      - GetNumberOfItems:
          params:
            - numItems: {type: u32*, dir: out}
          returns: hresult
      - GetProperty:
          params:
            - index: u32
            - propID: PropertyId
            - value: {type: PROPVARIANT*, dir: out}
          returns: hresult
      - Extract:
          doc: The indices must be sorted.
          params:
            - indices: {type: const u32*, dir: in, length: numItems}
            - numItems: u32
            - testMode: i32
            - extractCallback: IArchiveExtractCallback*
          returns: hresult
      - GetArchiveProperty:
          params:
            - propID: PropertyId
            - value: {type: PROPVARIANT*, dir: out}
          returns: hresult

functions:
  CreateObject:
    params:
      - clsid: {type: const guid*, dir: in}
      - iid: {type: const guid*, dir: in}
      - outObject: {type: void**, dir: out}
    returns: hresult
  VariantClear:
    params:
      - value: {type: PROPVARIANT*, dir: inout}
    returns: hresult
