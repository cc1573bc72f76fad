"""`bindsmith suggest`: its guesses, and that a draft of a real header works as it is."""

import sys
from pathlib import Path

import pytest
import yaml

import bindsmith
from tests import toolchains
from tests.support import cli, load_api
from tests.toolchains import run

HEADER = """
#include <stddef.h>
typedef enum { SHOP_OK, SHOP_SOLD_OUT } shop_status;
typedef struct shop shop;
typedef struct shop_cart shop_cart;
typedef struct { unsigned struct_size; char label[8]; } shop_options;
typedef const char *shop_token;
/** @return Zero, or anything else to stop. */
typedef int (*shop_visit)(const char *text, size_t text_len, void *payload);

const char *shop_status_text(shop_status status);
/**
 * @param path Where it is.
 * @param opts How to open it. May be NULL.
 */
shop_status shop_open(shop **out, const char *path, const shop_options *opts);
void shop_close(shop *s);
shop_cart *shop_cart_new(shop *s);
shop_cart *shop_cart_compile(shop *s);
void shop_cart_ref(shop_cart *cart);
void shop_cart_unref(shop_cart *cart);
shop *shop_cart_owner(shop_cart *cart);
shop_status shop_write(shop *s, const void *data, size_t size);
size_t shop_read(shop *s, void *items, size_t size, size_t count);
void shop_login(shop *s, shop_token token);
void shop_a(const char *a); void shop_b(const char *b); void shop_c(const char *c);
void shop_d(const char *d); void shop_e(const char *e); void shop_f(const char *f);
void shop_g(const char *g); void shop_h(const char *h);
void shop_foreach(shop *s, shop_visit visit, void *payload);
void shop_watch(shop *s, shop_visit visit, void *payload, void (*done)(void *));
void shop_hook(shop *s, shop_visit visit, void *payload);
"""


@pytest.fixture
def header(tmp_path):
    (tmp_path / "shop.h").write_text(HEADER)
    return tmp_path / "shop.h"


def members(api):
    found = {item.name: item for item in api.items}
    for item in api.items:
        own = getattr(item, "params", ()) or getattr(item, "fields", ())
        found |= {f"{item.name}.{member.name}": member for member in own}
    return found


def test_the_guesses(header):
    draft = header.with_name("draft.yaml")
    draft.write_text(cli("suggest", header).stdout)
    shop = members(load_api(header, overlay=draft, strict=True))
    error, cart = shop["ShopError"], shop["ShopCart"]
    assert (error.success, error.message) == ((0,), ("shop_status_text",))
    assert (cart.free, cart.add_ref) == ("shop_cart_unref", "shop_cart_ref")
    assert (cart.parent.name, shop["Shop"].parent) == ("Shop", None)
    assert shop["shop_cart_owner"].borrowed and not shop["shop_cart_new"].borrowed
    assert not shop["shop_cart_compile"].borrowed
    assert shop["shop_open.out"].direction == "out"
    assert shop["shop_open.opts"].optional and not shop["shop_open.path"].optional
    assert shop["shop_open.path"].string and not shop["shop_login.token"].string
    text = shop["shop_visit.text"]
    assert (text.string, text.length) == (False, "text_len")
    assert shop["shop_write.data"].length == "size"
    assert shop["shop_read.items"].length is None
    scopes = [shop[f"shop_{n}.visit"].scope for n in ("foreach", "watch", "hook")]
    assert scopes == ["call", "done", "forever"]
    assert shop["shop_visit"].on_error == -1
    assert shop["shop_options.struct_size"].default == "sizeof"
    assert "where: {type: const char*}" in draft.read_text()


def assert_reasons_and_no_vouching(draft):
    assert "safe:" not in draft
    entries = [line for line in draft.splitlines() if line.startswith("  ")]
    assert entries
    assert [e for e in entries if not e.endswith(":") and "}  # " not in e] == []


def test_guesses_that_would_mislead(tmp_path):
    (tmp_path / "xml.h").write_text("""
        #include <stdio.h>
        typedef struct parser parser;
        typedef enum { XML_FAILED, XML_OK, XML_SUSPENDED } xml_status;
        /** On success, return 1. If it failed, the returned value should be 0. */
        typedef int (*reader)(void *data);
        /** Return 0 to continue, or an error. */
        typedef int (*writer)(void *data);
        parser *parser_new(FILE *log);
        void parser_destroy(parser *p);
        #define P_FREE(p) parser_destroy(p)
        xml_status parser_run(parser *p, reader r, writer w, void *data);
        xml_status parser_get_error(parser *p);
        /** Note that @a input must be valid while @a name exists. */
        void parser_set(parser *p, const char *input, size_t size, const char *name);
        void *parser_realloc(parser *p, void *old, size_t size);
    """)
    draft = yaml.safe_load(bindsmith.suggest(tmp_path / "xml.h"))
    assert draft["handles"]["Parser"]["free"] == "parser_destroy"
    assert draft["errors"]["XmlError"]["success"] == ["XML_OK", "XML_SUSPENDED"]
    edits = draft["edit"]
    assert edits["parser_get_error"] == {"error": False}
    assert edits["parser_set.input"] == {"retained": True}
    assert edits["parser_set.name"] == {"string": True}
    assert edits["writer"] == {"on_error": -1}
    assert not {"reader", "parser_realloc.old"} & set(edits)
    assert not [path for path in edits if path.startswith(("_IO_", "P_FREE"))]


def test_each_line_has_a_reason_and_none_vouches(header):
    assert_reasons_and_no_vouching(bindsmith.suggest(header))


def test_what_an_overlay_says_already_is_not_suggested(header):
    draft = header.with_name("draft.yaml")
    bindsmith.suggest(header, out=draft)
    assert yaml.safe_load(bindsmith.suggest(header, overlay=draft)) == {"format": 1}


def test_a_guess_that_would_be_refused_becomes_a_comment(header):
    header.write_text("void run(void (*f)(void *), void *args, unsigned size);")
    draft = header.with_name("draft.yaml")
    assert "# left out: `length` has no effect" in bindsmith.suggest(header, out=draft)
    assert members(load_api(header, overlay=draft, strict=True))["run.f"].user_data


def test_a_reviewed_draft_is_not_replaced(header):
    draft = header.with_name("draft.yaml")
    assert cli("suggest", header, "--out", draft).exit_code == 0
    draft.write_text(reviewed := draft.read_text() + "# Reviewed.\n")
    again = cli("suggest", header, "--out", draft)
    assert (again.exit_code, draft.read_text()) == (2, reviewed)
    assert "--force" in again.stderr
    assert cli("suggest", header, "--out", draft, "--force").exit_code == 0
    assert draft.read_text() != reviewed


SQLITE = """
with api.Sqlite3.open(":memory:") as db:
    try:
        db.prepare_v2("selec 1", None)
    except api.SqliteError as error:
        print(error.code, error.message)
"""
ZSTD = """
packed, back = bytearray(99), bytearray(9)
size = api.ZSTDCCtx.createCCtx().compress2(packed, b"abc" * 3)
api.ZSTD_decompress(back, packed[:size])
try:
    api.ZSTD_decompress(back, b"not a frame at all")
except api.ZstdError as error:
    print(back.decode(), error.message)
"""
GIT = """
api.git_libgit2_init()
with api.GitRepository.init("repo", 0) as repository:
    try:
        api.GitReference.lookup(repository, "refs/heads/none")
    except api.GitError as error:
        print(error.name, error.message)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "name", "program", "printed"),
    [
        ("sqlite3", "sqlite3", SQLITE, '1 near "selec": syntax error'),
        ("zstd", "zstd", ZSTD, "abcabcabc Unknown frame descriptor"),
        ("git2", "git2", GIT, "GIT_ENOTFOUND reference 'refs/heads/none' not found"),
    ],
    ids=["sqlite", "zstd", "libgit2"],
)
def test_a_draft_of_a_real_header_works(tmp_path, library, name, program, printed):
    toolchains.apt(f"lib{library}-dev")
    header, draft = Path(f"/usr/include/{name}.h"), tmp_path / "draft.yaml"
    assert_reasons_and_no_vouching(bindsmith.suggest(header, out=draft))
    options = {"name": "api", "library": library, "lang": "python", "out": tmp_path}
    warnings = bindsmith.generate(header, overlay=draft, **options).warnings
    assert [warning for warning in warnings if warning.file == str(draft)] == []
    command = [sys.executable, "-c", f"import api\n{program}"]
    done = run(command, cwd=tmp_path, env={"PYTHONPATH": tmp_path / "python"})
    assert done.stdout.strip() == printed


def test_counted_values_and_positive_error_codes(tmp_path):
    (tmp_path / "tree.h").write_text("""
        #define TREE_SUCCESS 0
        #define TREE_ERR_FULL (-30)
        typedef struct tree_t tree_t;
        tree_t *tree_integer(int value);
        tree_t *tree_default(void);
        tree_t *tree_child(tree_t *tree, int index);
        tree_t *tree_incref(tree_t *tree);
        void tree_decref(tree_t *tree);
        void tree_delete(tree_t *tree);
        /** @return A non-zero error value on failure and 0 on success. */
        int tree_save(tree_t *tree);
        /** @return Nonzero on failure. */
        int tree_sync(tree_t *tree);
    """)
    draft = yaml.safe_load(bindsmith.suggest(tmp_path / "tree.h"))
    tree = draft["handles"]["Tree"]
    assert (tree["free"], tree["add_ref"]) == ("tree_decref", "tree_incref")
    borrowed = {path for path, keys in draft["edit"].items() if "borrowed" in keys}
    assert borrowed == {"tree_default", "tree_child"}
    assert draft["errors"]["TreeError"] == {"type": "i32", "success": ["TREE_SUCCESS"]}


def test_calls_that_take_over_an_object(tmp_path):
    (tmp_path / "db.h").write_text("""
        typedef struct db db;
        typedef struct txn txn;
        typedef struct node node;
        db *db_open(void);
        void db_close(db *d);
        void db_close_v2(db *d);
        void db_rollback(db *d);
        int db_commit(db *d);
        txn *txn_begin(db *d);
        void txn_abort(txn *t);
        int txn_commit(txn *t, int flags);
        node *node_new(void);
        node *node_wrapper_new(node *inner);
        void node_free(node *n);
        void node_free_children(node *n);
        int node_append(node *list, node *item);
        int node_append_new(node *list, node *item);
        int node_set_new_nocheck(node *map, const char *key, node *item);
        int node_set_new_name(node *n, const char *name);
        /** @param a The list takes ownership of it.
         *  @param b The list does not take ownership of it. */
        int node_pair(node *list, node *a, node *b);
    """)
    text = bindsmith.suggest(tmp_path / "db.h")
    handles, edits = (yaml.safe_load(text)[key] for key in ("handles", "edit"))
    assert (handles["Txn"]["free"], handles["Db"]["free"]) == ("txn_abort", "db_close")
    assert "txn_begin" not in edits
    assert {path for path, keys in edits.items() if keys.get("consumed")} == {
        "db_close_v2.d",
        "txn_commit.t",
        "node_append_new.item",
        "node_set_new_nocheck.item",
        "node_pair.a",
    }
    assert "check whether `node_free_children` or `node_wrapper_new` frees" in text
