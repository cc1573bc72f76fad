"""Finds the metadata in a PE file, by ECMA-335, partition II, sections 24 and 25."""

from struct import unpack_from

_PE32 = 0x10B
#: The CLI header's position among the PE file's data directories.
_CLI_DIRECTORY = 14
_SECTION_HEADER_SIZE = 40
_LONGEST_STREAM_NAME = 32


def streams_of(content: bytes) -> dict[str, memoryview]:
    """The metadata's streams by name, such as `#Strings`."""
    root = memoryview(content)[_metadata_offset(content) :]
    signature, version_size = unpack_from("<4s8xI", root)
    if signature != b"BSJB":
        raise ValueError("it has no metadata")
    (count,) = unpack_from("<H", root, 18 + version_size)
    at, streams = 20 + version_size, {}
    for _ in range(count):
        offset, size = unpack_from("<II", root, at)
        name = bytes(root[at + 8 : at + 8 + _LONGEST_STREAM_NAME]).partition(b"\0")[0]
        if offset + size > len(root):
            raise ValueError("it is cut short")
        streams[name.decode()] = root[offset : offset + size]
        # The name ends in a NUL, and is padded to four bytes.
        at += 8 + len(name) // 4 * 4 + 4
    return streams


def _metadata_offset(content: bytes) -> int:
    header = int.from_bytes(content[0x3C:0x40], "little")
    if not content.startswith(b"MZ") or not content.startswith(b"PE\0\0", header):
        raise ValueError("it is not a PE file")
    count, optional_size, magic = unpack_from("<6xH12xH2xH", content, header)
    optional = header + 24
    sections = [
        unpack_from("<8x4I", content, optional + optional_size + at)
        for at in range(0, count * _SECTION_HEADER_SIZE, _SECTION_HEADER_SIZE)
    ]

    def follow(pointer: int) -> int:
        """The offset in the file of the virtual address that is stored at `pointer`."""
        (address,) = unpack_from("<I", content, pointer)
        for virtual_size, start, raw_size, offset in sections:
            if start <= address < start + max(virtual_size, raw_size):
                return int(address - start + offset)
        raise ValueError("it has no metadata")

    directories = optional + (96 if magic == _PE32 else 112)
    cli_header = follow(directories + 8 * _CLI_DIRECTORY)
    return follow(cli_header + 8)
