"""The columns of the metadata's tables, by ECMA-335, partition II, sections 22 and 24."""

from collections.abc import Mapping

#: The tables in the order of their numbers, each with its columns as `name:type`. A type
#: is a width in bytes, a heap, a table, or one of the coded indexes below. Columns that
#: are never read have no name. The tables that follow these are not needed.
TABLES = {
    "Module": "2 name:String Guid Guid Guid",
    "TypeRef": "ResolutionScope name:String namespace:String",
    "TypeDef": "flags:4 name:String namespace:String extends:TypeDefOrRef"
    " fields:Field methods:MethodDef",
    "FieldPtr": "Field",
    "Field": "flags:2 name:String signature:Blob",
    "MethodPtr": "MethodDef",
    "MethodDef": "4 implementation:2 2 name:String signature:Blob params:Param",
    "ParamPtr": "Param",
    "Param": "flags:2 number:2 name:String",
    "InterfaceImpl": "parent:TypeDef interface:TypeDefOrRef",
    "MemberRef": "parent:MemberRefParent String signature:Blob",
    "Constant": "type:2 parent:HasConstant value:Blob",
    "CustomAttribute": "parent:HasCustomAttribute constructor:Constructor value:Blob",
    "FieldMarshal": "HasFieldMarshal Blob",
    "DeclSecurity": "2 HasDeclSecurity Blob",
    "ClassLayout": "packing:2 4 parent:TypeDef",
    "FieldLayout": "offset:4 parent:Field",
    "StandAloneSig": "Blob",
    "EventMap": "TypeDef Event",
    "EventPtr": "Event",
    "Event": "2 String TypeDefOrRef",
    "PropertyMap": "TypeDef Property",
    "PropertyPtr": "Property",
    "Property": "2 String Blob",
    "MethodSemantics": "2 MethodDef HasSemantics",
    "MethodImpl": "TypeDef MethodDefOrRef MethodDefOrRef",
    "ModuleRef": "name:String",
    "TypeSpec": "Blob",
    "ImplMap": "flags:2 parent:MemberForwarded symbol:String library:ModuleRef",
    "FieldRVA": "4 Field",
    "EncLog": "4 4",
    "EncMap": "4",
    "Assembly": "4 8 4 Blob String String",
    "AssemblyProcessor": "4",
    "AssemblyOS": "4 4 4",
    "AssemblyRef": "8 4 Blob String String Blob",
    "AssemblyRefProcessor": "4 AssemblyRef",
    "AssemblyRefOS": "4 4 4 AssemblyRef",
    "File": "4 String Blob",
    "ExportedType": "4 4 String String Implementation",
    "ManifestResource": "4 4 String Implementation",
    "NestedClass": "inner:TypeDef outer:TypeDef",
    "GenericParam": "",
    "MethodSpec": "",
    "GenericParamConstraint": "",
}

#: A coded index is a row's number followed by a tag, which picks one of these tables.
_CODED_INDEXES = {
    "TypeDefOrRef": "TypeDef TypeRef TypeSpec",
    "HasConstant": "Field Param Property",
    "HasCustomAttribute": "MethodDef Field TypeRef TypeDef Param InterfaceImpl MemberRef"
    " Module DeclSecurity Property Event StandAloneSig ModuleRef TypeSpec Assembly"
    " AssemblyRef File ExportedType ManifestResource GenericParam"
    " GenericParamConstraint MethodSpec",
    "HasFieldMarshal": "Field Param",
    "HasDeclSecurity": "TypeDef MethodDef Assembly",
    "MemberRefParent": "TypeDef TypeRef ModuleRef MethodDef TypeSpec",
    "HasSemantics": "Event Property",
    "MethodDefOrRef": "MethodDef MemberRef",
    "MemberForwarded": "Field MethodDef",
    "Implementation": "File AssemblyRef ExportedType",
    "Constructor": "unused unused MethodDef MemberRef unused",
    "ResolutionScope": "Module ModuleRef AssemblyRef TypeRef",
}
#: The bit of the header's flags that gives each heap offsets of four bytes.
_WIDE_HEAPS = {"String": 1, "Guid": 2, "Blob": 4}


def width_of(type_: str, counts: Mapping[str, int], heap_flags: int) -> int:
    """The bytes of a column, in a file whose tables have these numbers of rows."""
    if type_.isdigit():
        return int(type_)
    if type_ in _WIDE_HEAPS:
        return 4 if heap_flags & _WIDE_HEAPS[type_] else 2
    tables = _CODED_INDEXES.get(type_, type_).split()
    most = max(counts.get(table, 0) for table in tables)
    return 2 if most << _tag_bits(tables) < 1 << 16 else 4


def tag_of(coded_index: str, table: str) -> tuple[int, int]:
    """How many bits a coded index's tag has, and its value for a table."""
    tables = _CODED_INDEXES.get(coded_index, coded_index).split()
    return _tag_bits(tables), tables.index(table)


def target_of(coded_index: str, value: int) -> tuple[str, int]:
    """The table and the row that the value of a coded index points at."""
    tables = _CODED_INDEXES[coded_index].split()
    row, tag = divmod(value, 1 << _tag_bits(tables))
    return tables[tag], row


def _tag_bits(tables: list[str]) -> int:
    return (len(tables) - 1).bit_length()
