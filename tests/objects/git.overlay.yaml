format: 1
api: git
library: git2

errors:
  GitError: {type: i32, fails: negative, status: true, message: git_error_last.message}

handles:
  Repository: {type: git_repository*, free: git_repository_free, methods: [git_repository_*, git_*]}
  Signature: {type: git_signature*, free: git_signature_free, methods: git_signature_*}
  Index: {type: git_index*, free: git_index_free, parent: Repository, methods: git_index_*}
  Tree: {type: git_tree*, free: git_tree_free, add_ref: git_tree_dup, parent: Repository, methods: git_tree_*}
  Commit: {type: git_commit*, free: git_commit_free, add_ref: git_commit_dup, parent: Repository, methods: git_commit_*}
  Walk: {type: git_revwalk*, free: git_revwalk_free, parent: Repository, methods: git_revwalk_*}

edit:
  git_*.*:
    - {where: {type: const char*}, string: true}
    - {where: {type: const git_oid*}, dir: in}
    - {where: {type: [git_oid*, git_repository**, git_signature**, git_index**, git_tree**, git_commit**, git_revwalk**]}, dir: out}
  git_libgit2_init: {safe: true}
  git_repository_in[di]*: &vouched {where: {returns: i32}, error: GitError, safe: inferred}
  git_signature_now: *vouched
  git_index_write_tree: *vouched
  git_tree_lookup: *vouched
  git_commit_lookup: *vouched
  git_commit_parent: *vouched
  git_commit_create: *vouched
  git_revwalk_*: *vouched
  git_commit_create.message_encoding: {optional: true}
  git_commit_create.parents: {length: parent_count, dir: in}
  git_commit_message: {string: true, safe: inferred}
  git_commit_id: {borrowed: true, safe: inferred}
