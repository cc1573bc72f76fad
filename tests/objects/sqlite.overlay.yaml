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
  sqlite3_close_v2.arg1: {consumed: true}
  sqlite3_prepare_v2: {error: SqliteError, safe: inferred}
  sqlite3_prepare_v2.zSql: {byte_length: nByte}
  sqlite3_prepare_v2.ppStmt: {dir: out}
  sqlite3_prepare_v2.pzTail: {reserved: true}
  sqlite3_step: {error: SqliteError, success: [SQLITE_ROW, SQLITE_DONE], safe: inferred}
  sqlite3_bind_int: {error: SqliteError}
  sqlite3_*_int: {safe: inferred}
  sqlite3_column_text: {string: true, safe: inferred}
  sqlite3_db_handle: {safe: inferred}
  sqlite3_changes: {safe: inferred}

  sqlite3_create_function: {error: SqliteError, safe: inferred}
  sqlite3_create_function.zFunctionName: {string: true}
  sqlite3_create_function.x*: {user_data: pApp, scope: db, optional: true}
  sqlite3_create_function.xFunc: {optional: false}
  sqlite3_create_function_x*: {user_data: sqlite3_user_data, on_error: sqlite3_result_error}
  sqlite3_create_function_x*.arg3: {length: arg2, dir: in}
