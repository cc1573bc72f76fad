format: 1
api: git
library: git2
errors:
  GitError: {type: i32, success: [GIT_OK]}
handles:
  Repository: {type: git_repository*, free: git_repository_free, methods: [git_repository_*, git_status_*]}
edit:
  git_libgit2_init: {safe: true}
  git_repository_init: {error: GitError, safe: inferred}
  git_repository_init.out: {dir: out}
  git_repository_init.path: {string: true}
  git_status_foreach: {error: GitError, safe: inferred}
  git_status_foreach.callback: {user_data: payload, scope: call}
  git_status_cb: {on_error: GIT_EUSER}
  git_status_cb.path: {string: true}
  git_status_cb.payload: {user_data: true}
