format: 1
api: system
library: libc.so.6
errors:
  ThreadError: {type: i32, fails: nonzero}
edit:
  qsort_r: {safe: true}
  qsort_r.__base: {type: i32*, length: __nmemb}
  qsort_r.__compar: {user_data: __arg, scope: call}
  __compar_d_fn_t.arg[12]: {type: const i32*, dir: in}
  __compar_d_fn_t.arg3: {user_data: true}
  pthread_create: {error: ThreadError, safe: true}
  pthread_create.__newthread: {dir: out}
  pthread_create.__attr: {reserved: true}
  pthread_create.__start_routine: {user_data: __arg, scope: once}
  pthread_create___start_routine.arg1: {user_data: true}
  pthread_join.__thread_return: {reserved: true}
