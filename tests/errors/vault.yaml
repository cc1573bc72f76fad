# A library with every kind of status. vault.c implements it.
format: 1
api: vault
library: vault

constants:
  DB_OK: {type: i32, value: 0}
  KERNEL_NOT_FOUND: {type: KernelStatus, value: -1073741772}
  DB_ROW: {type: i32, value: 100}
  DB_DONE: {type: i32, value: 101}

enums:
  Status:
    values: {VAULT_OK: 0, VAULT_MISSING: -1, VAULT_FULL: -2, VAULT_PARTIAL: 5}
  PackCode:
    type: u32
    values: {PACK_FINE: 0, PACK_SHORT: 1, PACK_CORRUPT: 2}

errors:
  VaultError: {type: Status, success: [VAULT_OK], message: status_text}
  DbError: {success: DB_OK, message: [db_message, db_code_text]}
  RepoError: {fails: negative, message: repo_last.text}
  PackError: {type: PackCode, fails: pack_failed, code: pack_code, message: pack_text}
  WindowError: {fails: zero, message: window_error}
  JobError: {fails: nonzero, message: job_text}
  ThreadError: {fails: nonzero, os_error: true}
  LoopError: {fails: negative, os_error: true}
  KernelError: {type: KernelStatus, fails: negative, status: true, os_error: kernel_to_errno}

opaque: {PipeData: {}, DbData: {}, QueryData: {}, Window: {}}
handles:
  Db: {type: DbData*, free: db_close}
  Query: {type: QueryData*, free: query_close, parent: Db}
  Pipe: {type: PipeData*, free: pipe_close, threads: movable}
  KernelStatus: i32
structs:
  Last: {fields: [kind: i32, text: const char*]}
  Detail: {fields: [line: i32, column: i32]}

functions:
  live: i32
  release: {params: [memory: void*]}

  status_text: {params: [status: Status], returns: const char*}
  answer: {params: [status: Status], returns: Status}
  answer_plainly: {params: [status: Status], returns: Status, error: false}
  answer_in_part: {params: [status: Status], returns: Status, success: [VAULT_OK, VAULT_PARTIAL]}
  answer_as_int: {params: [status: i32], returns: i32, error: VaultError}
  add:
    params:
      - left: {type: const u8*, length: count}
      - right: {type: const u8*, length: count}
      - count: usize
      - name: {type: const char16*, string: true}
      - sum: {type: u32*, dir: out}
    returns: Status
  parse:
    params:
      - status: Status
      - log: {type: char**, dir: out, string: true, free: release}
      - detail: {type: Detail*, dir: out}
    returns: Status
  scribble:
    params:
      - status: Status
      - log: {type: char**, dir: out, string: true, free: release, undefined_if_returns: -2}
    returns: Status

  db_message: {params: [db: Db], returns: const char*}
  db_code_text: {params: [code: i32], returns: const char*}
  db_open:
    params: [code: i32, db: {type: Db*, dir: out}]
    returns: i32
    error: DbError
  pipe_open: {params: [pipe: {type: Pipe*, dir: out}], returns: i32, error: DbError}
  pipe_close: {params: [pipe: Pipe]}
  db_run: {params: [db: {type: Db, optional: true}, code: i32], returns: i32, error: DbError}
  db_setup: {params: [code: i32], returns: i32, error: DbError}
  db_close: {params: [db: Db], returns: i32, error: DbError}
  db_query:
    params: [db: Db, query: {type: Query*, dir: out}]
    returns: i32
    error: DbError
  query_db: {params: [query: Query], returns: Db, borrowed: true}
  query_step: {params: [query: Query, code: i32], returns: i32, error: DbError, success: [DB_ROW, DB_DONE]}
  query_close: {params: [query: Query]}

  repo_last: const Last*
  repo_count: {params: [count: i32], returns: i32, error: RepoError}
  repo_touch: {params: [count: i32], returns: i32, error: RepoError, status: true}
  repo_find: {params: [works: bool], returns: void*, error: RepoError, fails: zero}

  pack_failed: {params: [result: usize], returns: u32}
  pack_code: {params: [result: usize], returns: PackCode}
  pack_text: {params: [result: usize], returns: const char*}
  pack: {params: [size: isize], returns: usize, error: PackError}

  window_error: const char16*
  window_open: {params: [works: bool], returns: Window*, free: release, error: WindowError}
  window_show: {params: [works: bool], returns: bool, error: WindowError}

  job_text: {params: [code: i32], returns: char*, string: true, free: release}
  job_run: {params: [code: i32], returns: i32, error: JobError}
  thread_join: {params: [code: i32], returns: i32, error: ThreadError}
  loop_run: {params: [code: i32], returns: i32, error: LoopError}
  kernel_to_errno: {params: [status: KernelStatus], returns: u32}
  kernel_call: {params: [status: KernelStatus], returns: KernelStatus}

  compile:
    params:
      - code: hresult
      - message: {type: char**, dir: out, string: true, free: release}
      - db: {type: Db*, dir: out}
    returns: hresult
  query_name:
    params:
      - buffer: {type: u8*, dir: out, length: size}
      - size: {type: u32*, dir: inout}
      - note: {type: char**, dir: out, string: true, free: release}
    returns: i32
    last_error: true
    status: true
