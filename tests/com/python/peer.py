import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import shapes

E_INVALIDARG, E_NOINTERFACE = 0x80070057 - 2**32, 0x80004002 - 2**32
S_FALSE = 1
canvases = weakref.WeakSet()


class Canvas(shapes.IBounded, shapes.IBrittle):
    def __init__(self, width):
        self.width, self.paths, self.lock = width, 0, threading.Lock()
        canvases.add(self)

    def Draw(self, path, flags):
        if not path.count:
            raise shapes.ComError(E_INVALIDARG)
        if path.fill == shapes.FILL_NONE:
            return S_FALSE
        with self.lock:
            self.paths += 1

    def GetOrigin(self):
        return shapes.Point(self.width / 2, -1.5)

    def CountPaths(self):
        return self.paths

    def GetBounds(self, margin):
        high = shapes.Point(self.width + margin, margin)
        return shapes.Bounds(shapes.Point(-margin, -margin), high, self.width * margin)

    def Break(self):
        raise RuntimeError("broken on purpose")

    def Sum(self, values):
        return sum(values)


def create(width):
    canvas = Canvas(width)
    canvas.AddRef()
    return canvas.as_raw()


def live():
    return len(canvases)


def draw(canvas, count, fill):
    points = [shapes.Point(i, i) for i in range(count)]
    path = shapes.Path(points=points, fill=fill, closed=1)
    return canvas.Draw(path, shapes.DRAW_SMOOTH | shapes.DRAW_CLIP)


def failure(call, *arguments):
    try:
        call(*arguments)
    except shapes.ComError as error:
        return error.code
    return 0


def draw_many(canvas):
    for _ in range(250):
        with canvas.cast(shapes.ICanvas) as own:
            draw(own, 2, shapes.FILL_SOLID)


def check(address):
    canvas = shapes.ICanvas.from_raw(address)
    canvas.raw.AddRef()
    assert repr(canvas.GetOrigin()) == "Point(x=320.0, y=-1.5)"
    assert draw(canvas, 2, shapes.FILL_SOLID) == 0
    assert draw(canvas, 2, shapes.FILL_NONE) == S_FALSE
    assert failure(draw, canvas, 0, shapes.FILL_SOLID) == E_INVALIDARG

    brittle = canvas.cast(shapes.IBrittle)
    assert brittle.cast(shapes.ICanvas).CountPaths() == 1
    identities = {face.cast(shapes.IUnknown).as_raw() for face in (canvas, brittle)}
    assert len(identities) == 1
    assert failure(canvas.cast, shapes.INever) == E_NOINTERFACE

    bounds = brittle.cast(shapes.IBounded).GetBounds(2)
    assert (bounds.low.x, bounds.low.y, bounds.area) == (-2, -2, 1280)
    assert (bounds.high.x, bounds.high.y) == (642, 2)
    assert brittle.Sum([2**31 - 1, 2**31 - 1, -4]) == 4294967290
    assert failure(brittle.Break) < 0

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(draw_many, [canvas] * 4))
    assert canvas.CountPaths() == 1001
