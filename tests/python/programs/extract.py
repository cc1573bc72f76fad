"""Lists the 7z archive in argv[1], and extracts its files into the folder in argv[2]."""

import gc
import sys
import weakref
from pathlib import Path

import sevenzip as z

alive = weakref.WeakSet()


class Source(z.IInStream):
    def __init__(self, file):
        self.file = file
        alive.add(self)

    def Read(self, data):
        return self.file.readinto(data)

    def Seek(self, offset, seekOrigin):
        return self.file.seek(offset, seekOrigin)


class Sink(z.ISequentialOutStream):
    def __init__(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        self.file = path.open("wb", buffering=0)
        alive.add(self)

    def Write(self, data):
        return self.file.write(data)

    def __del__(self):
        self.file.close()


class Extractor(z.IArchiveOpenCallback, z.IArchiveExtractCallback):
    def __init__(self):
        self.paths, self.results = {}, []
        alive.add(self)

    def SetTotal(self, *counts):
        pass

    SetCompleted = PrepareOperation = SetTotal

    def GetStream(self, index, askExtractMode):
        return Sink(self.paths[index]) if index in self.paths else None

    def SetOperationResult(self, opRes):
        self.results.append(opRes.name)


def read(archive, index, key):
    variant = archive.GetProperty(index, key)
    members = {z.VT_BSTR: "bstrVal", z.VT_BOOL: "boolVal", z.VT_UI8: "uhVal"}
    value = getattr(variant, members[variant.vt])
    z.VariantClear(variant)
    return value


def main(source, folder):
    extractor = Extractor()
    with z.CreateObject(z.CLSID_Format7z, z.IInArchive) as archive:
        assert archive.Open(Source(source), 1 << 20, extractor) == 0
        for index in range(archive.GetNumberOfItems()):
            # This build has UTF-16 units in its 32-bit characters.
            units = read(archive, index, z.kpidPath).encode("utf-16", "surrogatepass")
            name = units.decode("utf-16")
            if not read(archive, index, z.kpidIsDir):
                print(name, read(archive, index, z.kpidSize))
                extractor.paths[index] = folder / name
        archive.Extract(sorted(extractor.paths), 0, extractor)
    print(*extractor.results)


with open(sys.argv[1], "rb") as file:
    main(file, Path(sys.argv[2]))
gc.collect()
print(len(alive), "alive")
