"""Says in Fortran what the headers declare. Each C function gets a private interface and a public wrapper."""
import dataclasses

from c_declarations import Declarations, Function, Variable

NUMBERS = {"int": "integer(c_int)", "unsigned": "integer(c_int)", "size_t": "integer(c_size_t)",
           "ptrdiff_t": "integer(c_ptrdiff_t)", "int64_t": "integer(c_int64_t)", "uint64_t": "integer(c_int64_t)",
           "float": "real(c_float)", "double": "real(c_double)"}

# What only the headers' comments say, by `parameter` or by `function.parameter`.
MAY_BE_NULL = {"options", "outputs", "layout", "bias", "by_parameters", "bound", "standard_error", "settings",
               "opl_bound.inputs", "opl_evaluation_create.request", "opl_evaluation_figure.mesh"}
NEVER_NULL = {"opl_generate.outputs"}
POINTS_TO_ONE_NUMBER = {"opl_diagnosis_term.value", "opl_diagnosis_term.standard_error"}


@dataclasses.dataclass
class Argument:
    """How a wrapper hands one of its arguments to C."""
    in_c: str
    in_fortran: str
    passed: str
    local: list[str] = dataclasses.field(default_factory=list)
    before: list[str] = dataclasses.field(default_factory=list)
    after: list[str] = dataclasses.field(default_factory=list)


def indented(lines: list[str]) -> list[str]:
    return [line and "    " + line for line in lines]


def number(api: Declarations, base: str) -> str:
    return NUMBERS["int" if base in api.enums else base]


def plain_type(api: Declarations, value: Variable) -> str:
    """The type that has the same bytes as in C."""
    if value.pointers:
        return "type(c_ptr)"
    if value.base in api.callbacks:
        return "type(c_funptr)"
    if value.base in api.structs:
        return f"type({value.base})"
    return "character(kind=c_char)" if value.base == "char" else number(api, value.base)


def constants(api: Declarations) -> list[str]:
    return [f"real(c_double), parameter, public :: {name} = {value}_c_double" if "." in value else
            f"integer(c_int), parameter, public :: {name} = {value}" for name, value in api.constants.items()]


def handles(api: Declarations) -> list[str]:
    return [line for name in api.handles for line in
            [f"type, bind(c), public :: {name}", "    type(c_ptr) :: address = c_null_ptr", "end type", ""]]


def zeroed_field(api: Declarations, field: Variable) -> str:
    kind = plain_type(api, field)
    if field.pointers == 1 and field.base in ["char", *api.handles]:
        kind = f"type({'opl_text' if field.base == 'char' else field.base})"
    zeros = {"type(c_ptr)": "c_null_ptr", "type(c_funptr)": "c_null_funptr", "character(kind=c_char)": "c_null_char"}
    zero = zeros.get(kind, f"{kind[5:-1]}()" if kind.startswith("type") else "0")
    return f"{kind} :: {field.name}{field.extent and f'({field.extent})'} = {zero}"


def structs(api: Declarations) -> list[str]:
    lines = []
    for name, fields in api.structs.items():
        components = [zeroed_field(api, field) for field in fields]
        if fields[0].name == "size":
            lines += [f"type, bind(c) :: twin_of_{name}", *indented(components), "end type"]
            components[0] = f"integer(c_size_t) :: size = c_sizeof(twin_of_{name}())"
        lines += [f"type, bind(c), public :: {name}", *indented(components), "end type", ""]
    return lines


def argument(api: Declarations, function: Function, parameter: Variable) -> Argument:
    name, base, shape = parameter.name, parameter.base, (parameter.pointers, parameter.is_const)
    names = {name, f"{function.name}.{name}"}
    optional = ", optional" if names & MAY_BE_NULL and not names & NEVER_NULL else ""
    intent = "intent(in)" if parameter.is_const else "intent(inout)"
    address, copy = f"type(c_ptr), value :: {name}", f"c_{name}"

    def unchanged(declaration: str) -> Argument:
        return Argument(declaration, declaration, name)

    if base in api.callbacks and not parameter.pointers:
        return Argument(f"type(c_funptr), value :: {name}", f"procedure({base}) :: {name}", f"c_funloc({name})")
    if not parameter.pointers or (base, parameter.pointers) == ("void", 1) or (base, shape) == ("char", (1, False)):
        kind = plain_type(api, parameter)
        return Argument(f"{kind}, value :: {name}", f"{kind}, intent(in) :: {name}", name)
    if base in api.structs and parameter.pointers == 1:
        # Without `target`, gfortran assumes that nothing is written through the pointers in an intent(in) struct.
        return unchanged(f"type({base}), {intent}, target{optional} :: {name}")
    if base in api.handles and parameter.pointers == 1:
        if function.name == f"{base}_free":
            return Argument(address, f"type({base}), intent(inout) :: {name}", f"{name}%address",
                            after=[f"{name}%address = c_null_ptr"])
        if not optional:
            return Argument(address, f"type({base}), intent(in) :: {name}", f"{name}%address")
        return Argument(address, f"type({base}), intent(in), optional :: {name}", copy, [f"type(c_ptr) :: {copy}"],
                        [f"{copy} = c_null_ptr", f"if (present({name})) {copy} = {name}%address"])
    if base in api.handles and parameter.is_list:
        return unchanged(f"type({base}), intent(in) :: {name}(*)")
    if base in api.handles and shape == (2, False):
        return unchanged(f"type({base}), intent(inout){optional} :: {name}")
    if base == "char" and shape == (1, True):
        in_c = f"character(kind=c_char), intent(in){optional} :: {name}(*)"
        in_fortran = f"character(*), intent(in){optional} :: {name}"
        if not optional:
            return Argument(in_c, in_fortran, f"trim({name}) // c_null_char")
        return Argument(in_c, in_fortran, copy, [f"character(kind=c_char), allocatable :: {copy}(:)"],
                        [f"if (present({name})) allocate({copy}, source=terminated({name}))"])
    if base == "char" and shape == (2, False):
        return Argument(f"type(c_ptr), intent(inout) :: {name}", f"character(:), allocatable, intent(out) :: {name}",
                        copy, [f"type(c_ptr) :: {copy}"], [f"{copy} = c_null_ptr"],
                        [f"call read_text({copy}, {name})", f"call c_opl_text_free({copy})"])
    if base == "char" and parameter.is_list:
        return Argument(f"type(c_ptr), intent(in) :: {name}(*)", f"character(*), intent(in) :: {name}(:)", copy,
                        [f"character(kind=c_char), target :: {copy}_letters(len({name}) + 1, size({name}))",
                         f"type(c_ptr) :: {copy}(size({name}))"], [f"call list_texts({name}, {copy}_letters, {copy})"])
    if base in [*NUMBERS, *api.enums] and parameter.pointers == 1:
        extent = "" if names & POINTS_TO_ONE_NUMBER else "(*)"
        return unchanged(f"{number(api, base)}, {intent}{optional} :: {name}{extent}")
    raise ValueError(f"fortran/binding.py has no rule for the parameter '{name}' of {function.name}")


def returns(function: Function) -> bool:
    return function.result.base != "void" or function.result.pointers > 0


def procedure(function: Function, name: str, suffix: str, body: list[str]) -> list[str]:
    kind, result = ("function", " result(returned)") if returns(function) else ("subroutine", "")
    parameters = ", ".join(parameter.name for parameter in function.parameters)
    return [f"{kind} {name}({parameters}){result}{suffix}", *indented(body), f"end {kind}"]


def interface(api: Declarations, function: Function, name: str, suffix: str, arguments: list[str]) -> list[str]:
    result = [f"{plain_type(api, function.result)} :: returned"] if returns(function) else []
    return procedure(function, name, suffix, ["import", *arguments, *result])


def callbacks(api: Declarations) -> list[str]:
    def declared(parameter: Variable) -> str:
        if parameter.base in api.structs and parameter.pointers == 1 and parameter.is_const:
            return f"type({parameter.base}), intent(in) :: {parameter.name}"
        return f"{plain_type(api, parameter)}, value :: {parameter.name}"

    return [line for name, callback in api.callbacks.items()
            for line in interface(api, callback, name, " bind(c)", list(map(declared, callback.parameters)))]


def interfaces(api: Declarations) -> list[str]:
    return [line for function in api.functions for line in
            interface(api, function, f"c_{function.name}", f' bind(c, name="{function.name}")',
                      [argument(api, function, parameter).in_c for parameter in function.parameters])]


def wrapper(api: Declarations, function: Function) -> list[str]:
    arguments = [argument(api, function, parameter) for parameter in function.parameters]
    call = f"c_{function.name}({', '.join(each.passed for each in arguments)})"
    if not returns(function):
        result, call = [], f"call {call}"
    elif (function.result.base, function.result.pointers, function.result.is_const) == ("char", 1, True):
        result, call = ["character(:), allocatable :: returned"], f"call read_text({call}, returned)"
    else:
        result, call = [f"{plain_type(api, function.result)} :: returned"], f"returned = {call}"
    return procedure(function, function.name, "", [
        *(each.in_fortran for each in arguments), *result, *(line for each in arguments for line in each.local),
        *(line for each in arguments for line in each.before), call,
        *(line for each in arguments for line in each.after)])


def wrappers(api: Declarations) -> list[str]:
    return [line for function in api.functions for line in [*wrapper(api, function), ""]]


def public_procedures(api: Declarations) -> list[str]:
    return [f"public :: {name}" for name in [*api.callbacks, *(function.name for function in api.functions)]]
