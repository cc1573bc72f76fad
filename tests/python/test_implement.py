"""Objects implemented in Python, called through their vtables.

tests/com has C and Rust call such an object.
"""

import ctypes
import gc
import sys
import weakref

import pytest

from tests import toolchains

SOURCE = """
format: 1
structs:
  Holder: {fields: [item: IItem*]}
handles:
  Window: isize
interfaces:
  IItem:
    base: IUnknown
    iid: 11111111-2222-3333-4444-000000000001
    methods:
      - Name: {returns: const char*, string: true}
      - Run: {params: [n: i32], returns: hresult}
  IStore:
    base: IUnknown
    iid: 11111111-2222-3333-4444-000000000002
    methods:
      - Run: {params: [name: {type: const char16*, string: true}], returns: hresult}
      - Put: {params: [count: u32, items: {type: IItem* const*, length: count}], returns: hresult}
      - Next:
          multiple_success: true
          params:
            - count: u32
            - items: {type: IItem**, dir: out, length: count}
            - given: {type: u32*, dir: out, optional: true}
          returns: hresult
      - Both:
          params: [item: {type: IItem**, dir: out}, size: {type: u32*, dir: out}]
          returns: hresult
      - Find: {params: [iid: const guid*, found: {type: void**, dir: out}], returns: hresult}
  IPlain:
    methods:
      - Twice: {params: [n: i8], returns: i8}
      - Parent: {params: [child: Window], returns: Window}
"""
E_NOTIMPL, E_NOINTERFACE, E_POINTER, E_FAIL = (
    0x80004000 + low - 2**32 for low in (1, 2, 3, 5)
)


@pytest.fixture(scope="module", params=["platform", "microsoft"])
def api(request, workshop):
    return workshop.load(f"{SOURCE}com: {request.param}", f"own_{request.param}")


@pytest.fixture
def made(api):
    """Classes whose instances must all be gone when the test ends."""
    alive = weakref.WeakSet()

    class Item(api.IItem):
        def __init__(self, name="item"):
            self.name = name
            alive.add(self)

        def Name(self):
            return self.name

    class Store(api.IStore, Item):
        def IStore_Run(self, name):
            self.name = name

        def IItem_Run(self, n):
            return n

        def Put(self, items):
            self.items = items

        def Next(self, items):
            count = min(len(items), len(self.items))
            items[:count] = self.items[:count]
            return int(count < len(items)), count

        def Both(self):
            return Item(), self.size

        def Find(self, iid):
            return Item(str(iid))

    yield Item, Store
    gc.collect()
    assert not alive


def code_of(call, *arguments):
    with pytest.raises(Exception, match="failed with") as caught:
        call(*arguments)
    return caught.value.code


def test_native_references_keep_it_alive(api, made):
    view = made[0]("grün").cast(api.IItem)
    gc.collect()
    assert type(view) is api.IItem and view.Name() == "grün"
    assert (view.raw.AddRef(), view.raw.Release(), view.release()) == (2, 1, 0)


def test_interfaces_with_one_method_name_share_one_identity(api, made):
    store = made[1]()
    first, second = store.cast(api.IStore), store.cast(api.IItem)
    assert first.as_raw() != second.as_raw()
    assert first.cast(api.IUnknown).as_raw() == second.cast(api.IUnknown).as_raw()
    assert (first.Run("😀"), second.Run(1), second.Name()) == (0, 1, "😀")
    assert api.Holder(item=store).item.as_raw() == second.as_raw()


def test_objects_go_in_and_out_in_lists(api, made):
    store = made[1]().cast(api.IStore)
    store.Put([made[0]("a"), made[1]("b")])
    room = [None] * 3
    assert store.Next(room) == (1, 2)
    assert [item and item.Name() for item in room] == ["a", "b", None]
    assert store.Find(api.IItem).Name() == str(api.IItem.IID)
    assert code_of(store.Find, api.IStore) == E_NOINTERFACE


def test_a_bad_result_hands_nothing_over(api, made, capsys):
    own = made[1]()
    store, item, size = own.cast(api.IStore), ctypes.c_void_p(1), ctypes.c_uint32()
    own.size = "many"
    assert store.raw.Both(item, size) == E_FAIL and not item
    assert "TypeError" in capsys.readouterr().err
    own.size = 3
    assert store.raw.Both(item, None) == E_POINTER
    assert store.Both()[1] == 3


def test_what_is_not_defined_is_not_implemented(api, made):
    item = made[0]()
    assert code_of(item.cast(api.IItem).Run, 1) == code_of(item.Run, 1) == E_NOTIMPL
    with pytest.raises(TypeError, match="subclass IItem"):
        api.IItem()


def test_an_interface_with_no_base(api):
    class Plain(api.IPlain):
        def Twice(self, n):
            return 2 * n

    own = Plain()
    assert api.IPlain.from_raw(own.as_raw()).Twice(-3) == -6


def test_a_handle_is_no_struct_result(api):
    class Plain(api.IPlain):
        def Parent(self, child):
            return child + 1

    own = Plain()
    method = api.IPlain.from_raw(own.as_raw()).Parent
    assert method(41) == 42 and len(method._native_.signature.params) == 2


def test_a_record_holds_a_reference(api, made):
    with made[0]().cast(api.IItem) as item:
        holder = api.Holder(item=item)
    assert holder.item.Name() == "item"
    assert holder.item.release() == 1


def test_the_interpreter_may_end_with_references_held(api, workshop):
    program = f"""import {api.__name__} as api
class Item(api.IItem): pass
api.kept = Item().cast(api.IItem)
cycle = [Item().cast(api.IItem)]
cycle.append(cycle)"""
    root = workshop.roots[api.__name__]
    assert not toolchains.run([sys.executable, "-B", "-c", program], cwd=root).stderr
