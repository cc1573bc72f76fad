format: 1
api: sqlite
library: sqlite3
errors:
  SqliteError: {type: i32, success: [SQLITE_OK], message: [sqlite3_errmsg, sqlite3_errstr]}
handles:
  Database: {type: sqlite3*, free: sqlite3_close, methods: sqlite3_*}
  Statement: {type: sqlite3_stmt*, free: sqlite3_finalize, parent: Database, methods: sqlite3_*}
  Context: {type: sqlite3_context*, methods: sqlite3_*}
  Value: {type: sqlite3_value*, methods: sqlite3_value_*}
edit:
  sqlite3_err[ms][st][gr]: {string: true}
  sqlite3_open: {error: SqliteError, safe: inferred}
  sqlite3_open.filename: {string: true}
  sqlite3_open.ppDb: {dir: out}
  sqlite3_prepare_v2: {error: SqliteError, safe: inferred}
  sqlite3_prepare_v2.zSql: {byte_length: nByte}
  sqlite3_prepare_v2.ppStmt: {dir: out}
  sqlite3_prepare_v2.pzTail: {reserved: true}
  sqlite3_step: {error: SqliteError, success: [SQLITE_ROW, SQLITE_DONE], safe: inferred}
  sqlite3_*_int: {safe: inferred}

  sqlite3_create_function_v2: {error: SqliteError, safe: inferred}
  sqlite3_create_function_v2.zFunctionName: {string: true}
  sqlite3_create_function_v2.x[FS]*: {user_data: pApp, scope: xDestroy, optional: true}
  sqlite3_create_function_v2_x[FS]*: {user_data: sqlite3_user_data, on_error: sqlite3_result_error}
  sqlite3_create_function_v2_x[FS]*.arg3: {length: arg2}

  sqlite3_exec: {error: SqliteError, safe: inferred}
  sqlite3_exec.sql: {string: true}
  sqlite3_exec.errmsg: {reserved: true}
  sqlite3_exec.callback: {user_data: arg4, scope: call, optional: true}
  sqlite3_exec_callback: {on_error: SQLITE_ABORT}
  sqlite3_exec_callback.arg1: {user_data: true}
  sqlite3_exec_callback.arg[34]: {length: arg2, string: true}
