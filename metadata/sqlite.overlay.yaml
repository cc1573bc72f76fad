# What sqlite3.h says only in its comments, for the calls that most programs use.
format: 1
api: sqlite
library: sqlite3

group:
  OpenFlags: {constants: SQLITE_OPEN_*, flags: true}
  ColumnType: [SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT, SQLITE_BLOB, SQLITE_NULL]

edit:
  sqlite3_libversion: {string: true, safe: true}
  sqlite3_errmsg: {string: true}
  sqlite3_errstr: {string: true, safe: true}

  sqlite3_open: {safe: inferred}
  sqlite3_open.filename: {string: true}
  sqlite3_open_v2.filename: {string: true}
  sqlite3_open_v2.flags: {type: OpenFlags}
  sqlite3_open_v2.zVfs: {string: true, optional: true}
  sqlite3_open*.ppDb: {dir: out}

  sqlite3_exec.sql: {string: true}
  sqlite3_exec.errmsg: {dir: out, string: true, free: sqlite3_free}
  sqlite3_exec.arg1: {rename: db}
  sqlite3_exec.arg4: {rename: context}
  sqlite3_exec_callback: {rename: RowCallback}
  sqlite3_exec_callback.arg1: {rename: context}
  sqlite3_exec_callback.arg2: {rename: count}
  sqlite3_exec_callback.arg3: {rename: values}
  sqlite3_exec_callback.arg4: {rename: names}

  sqlite3_prepare_v[23].zSql: {byte_length: nByte}
  sqlite3_prepare*.ppStmt: {dir: out}
  sqlite3_column_name: {string: true}
  sqlite3_column_type: {returns: ColumnType}
