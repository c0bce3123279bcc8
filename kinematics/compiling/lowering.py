"""Teaches numba `Record` and `Many`. A Record is a pointer to its numbers, and a field a load or a store at an offset.

Nothing is allocated or counted, and as in all of numba no index is checked.
"""

# mypy: disable-error-code="no-untyped-call, misc, attr-defined, untyped-decorator, override, call-arg"
import operator
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, imputils
from numba.core.typing import templates
from numba.extending import NativeValue, intrinsic, models, overload, register_model, unbox

from stickstage.kinematics.compiling.records import Kind, Many, Record, item_of, members_of, numbers_of, width_of

_INTEGER = ir.IntType(64)
_POINTER = ir.DoubleType().as_pointer()


class RecordType(types.Type):
    def __init__(self, kind: type[Record]) -> None:
        self.kind = kind
        super().__init__(f"{kind.__module__}.{kind.__name__}")


class ManyType(types.Type):
    def __init__(self, item: Kind) -> None:
        self.item = item
        super().__init__(f"Many[{item}]")


@register_model(RecordType)
class _RecordModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: RecordType) -> None:
        super().__init__(manager, kind, _POINTER)


@register_model(ManyType)
class _ManyModel(models.StructModel):
    def __init__(self, manager: Any, kind: ManyType) -> None:
        members = [("first", types.CPointer(types.float64)), ("count", types.int64), ("stride", types.int64)]
        super().__init__(manager, kind, members)


@cache
def type_of(kind: Kind) -> Any:
    """numba's type for an annotation."""
    if item := item_of(kind):
        return ManyType(item)
    if issubclass(kind, Record):
        return RecordType(kind)
    if issubclass(kind, tuple):
        return types.BaseTuple.from_types([type_of(member) for member in kind.__annotations__.values()], kind)
    return {float: types.float64, bool: types.boolean}.get(kind, types.int64)


@unbox(ManyType)
def _unbox_many(kind: ManyType, many: Any, call: Any) -> NativeValue:
    def integer(name: str) -> Any:
        attribute = call.pyapi.object_getattr_string(many, name)
        value = call.pyapi.long_as_longlong(attribute)
        call.pyapi.decref(attribute)
        return value

    first = call.builder.inttoptr(integer("address"), _POINTER)
    return NativeValue(cgutils.make_anonymous_struct(call.builder, [first, integer("count"), integer("stride")]))


def _load(context: Any, builder: Any, kind: Kind, pointer: Any, width: Any) -> Any:
    if item := item_of(kind):
        stride = _INTEGER(width_of(item))
        return cgutils.make_anonymous_struct(builder, [pointer, builder.sdiv(width, stride), stride])
    if issubclass(kind, Record):
        return pointer
    if issubclass(kind, tuple):
        parts = [_load(context, builder, own, _after(builder, pointer, at), None) for own, at in members_of(kind)]
        return context.make_tuple(builder, type_of(kind), parts)
    return context.cast(builder, builder.load(pointer), types.float64, type_of(kind))


def _store(context: Any, builder: Any, kind: Kind, pointer: Any, value: Any, given: Any) -> None:
    if issubclass(kind, Record):
        cgutils.raw_memmove(builder, pointer, value, _INTEGER(kind.width), 8)
    elif issubclass(kind, tuple):
        for index, (own, at) in enumerate(members_of(kind)):
            part = builder.extract_value(value, index)
            _store(context, builder, own, _after(builder, pointer, at), part, given[index])
    else:
        number = given.dtype if isinstance(given, types.IntEnumMember) else given
        builder.store(context.cast(builder, value, number, types.float64), pointer)


def _after(builder: Any, pointer: Any, offset: int) -> Any:
    return builder.gep(pointer, [_INTEGER(offset)])


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        return type_of(record.kind.fields[name].kind) if name in record.kind.fields else None


@imputils.lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: RecordType, pointer: Any, name: str) -> Any:
    kind, offset = record.kind.fields[name]
    return _load(context, builder, kind, _after(builder, pointer, offset), _INTEGER(width_of(kind)))


@imputils.lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (record, given), (pointer, value) = signature.args, arguments
    kind, offset = record.kind.fields[name]
    _store(context, builder, kind, _after(builder, pointer, offset), value, given)


@templates.infer_global(operator.getitem)
class _ItemOfMany(templates.AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        many = arguments[0]
        return type_of(many.item)(many, types.int64) if isinstance(many, ManyType) else None


@templates.infer_global(operator.setitem)
class _SetItemOfMany(templates.AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        many = arguments[0]
        return types.none(many, types.int64, type_of(many.item)) if isinstance(many, ManyType) else None


@templates.infer_global(len)
class _LengthOfMany(templates.AbstractTemplate):
    def generic(self, arguments: Any, _: Any) -> Any:
        return types.int64(arguments[0]) if isinstance(arguments[0], ManyType) else None


def _item_at(builder: Any, many: Any, index: Any) -> Any:
    first, stride = builder.extract_value(many, 0), builder.extract_value(many, 2)
    return builder.gep(first, [builder.mul(index, stride)])


@imputils.lower_builtin(operator.getitem, ManyType, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    many, index = arguments
    stride = builder.extract_value(many, 2)
    return _load(context, builder, signature.args[0].item, _item_at(builder, many, index), stride)


@imputils.lower_builtin(operator.setitem, ManyType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    many, index, value = arguments
    _store(context, builder, signature.args[0].item, _item_at(builder, many, index), value, signature.args[2])
    return context.get_dummy_value()


@imputils.lower_builtin(len, ManyType)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@intrinsic
def _as_numbers(_: Any, record: RecordType) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _load(context, builder, Many[float], arguments[0], _INTEGER(record.kind.width))

    return ManyType(float)(record), generate


@overload(numbers_of, strict=False)
def _numbers_of(record: Any) -> Any:
    return lambda record: _as_numbers(record)
