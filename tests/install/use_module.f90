! Uses the module in the way that its argument names. test_fortran_and_cmake.py writes the files and judges the results.
module callbacks
    use, intrinsic :: iso_c_binding
    use oplearn
    implicit none
    character(:), allocatable :: last_stage
contains
    integer(c_int) function cancel(context, progress) bind(c)
        type(c_ptr), value :: context
        type(opl_progress), intent(in) :: progress
        last_stage = opl_string(progress%stage)
        cancel = merge(OPL_REPLY_CONTINUE, OPL_REPLY_CANCEL, c_associated(context))
    end function

    subroutine warn(context, message) bind(c)
        type(c_ptr), value :: context, message
        if (.not. c_associated(context)) print '(a)', opl_string(message)
    end subroutine

    integer(c_int) function count_up(context, first, count, buffer) bind(c)
        type(c_ptr), value :: context, buffer
        integer(c_size_t), value :: first, count
        real(c_double), pointer :: step, values(:)
        integer(c_size_t) :: i
        call c_f_pointer(context, step)
        call c_f_pointer(buffer, values, [count])
        values = [(step * real(first + i, c_double), i = 0, count - 1)]
        count_up = 0
    end function
end module

program use_module
    use, intrinsic :: iso_c_binding
    use callbacks
    use oplearn
    implicit none
    integer, parameter :: nx = 7, ny = 5, n = 12
    character(20) :: task

    call get_command_argument(1, task)
    select case (task)
    case ("views")
        call views()
    case ("refusals")
        call refusals()
    case ("stop")
        call stop_on_a_refusal()
    case ("predict")
        call predict()
    case ("fit")
        call fit()
    case ("rollout")
        call rollout()
    case ("strings")
        call strings()
    end select

contains

    subroutine check(status)
        integer(c_int), intent(in) :: status
        if (status /= OPL_OK) error stop opl_last_error()
    end subroutine

    ! The files hold arrays in Fortran's own order, and oplearn has no part in reading or writing them.
    subroutine get(name, values, count)
        character(*), intent(in) :: name
        integer, intent(in) :: count
        real(c_double), intent(out) :: values(count)
        integer :: unit
        open(newunit=unit, file=name, access="stream", status="old")
        read(unit) values
        close(unit)
    end subroutine

    subroutine put(name, values)
        character(*), intent(in) :: name
        real(c_double), intent(in) :: values(:)
        integer :: unit
        open(newunit=unit, file=name, access="stream", status="replace")
        write(unit) values
        close(unit)
    end subroutine

    subroutine show(name, view, first)
        character(*), intent(in) :: name
        type(opl_view), intent(in) :: view
        type(c_ptr), intent(in) :: first
        print '(a, 1x, l1, 1x, a, *(1x, i0))', name, c_associated(view%data, first), opl_type_name(view%type), &
            view%extents(:view%rank), view%strides(:view%rank)
    end subroutine

    subroutine views()
        type :: cell
            real(c_double) :: density, pressure, energy
        end type
        real(c_double), target :: u(0:5, -1:3, 4), deep(2, 3, 1, 2, 2, 3, 2, 4)
        real(c_float), allocatable, target :: line(:)
        complex(c_double_complex), target :: z(3, 2)
        type(cell), target :: cells(4, 3)
        real(c_double), pointer :: pressure(:, :)
        type(opl_view) :: view
        integer :: stat
        allocate(line(-2:6))
        pressure => cells%pressure
        call show("whole", opl_view_of(u, "xyn", "nxy"), c_loc(u))
        call show("swapped", opl_view_of(u, "yxn  ", "nxy  "), c_loc(u))
        call show("section", opl_view_of(u(4:1:-1, -1:3:2, 2), "xy", "ncxy"), c_loc(u(4, -1, 2)))
        call show("single", opl_view_of(line(::2), "x", "nx"), c_loc(line))
        call show("complex", opl_view_of(z, "xn", "nx"), c_loc(z))
        call show("deep", opl_view_of(deep, "xyztcnnn", "nnncxyzt"), c_loc(deep))
        call show("pointer", opl_view_of(pressure, "xy", "xy"), c_loc(cells(1, 1)%pressure))
        call show("empty", opl_view_of(u(:, :, 3:2), "xyn", "nxy"), c_loc(u))
        ! A compiler may get this right or be caught, but must not give a view of other numbers.
        view = opl_view_of(cells%pressure, "xy", "xy", stat)
        if (stat /= OPL_OK) view = opl_view_of(pressure, "xy", "xy")
        call show("component", view, c_loc(cells(1, 1)%pressure))
    end subroutine

    subroutine refusals()
        real(c_double), target :: u(3, 2), v(2, 3)
        complex(c_double_complex), target :: z(3, 2)
        real(c_double), pointer :: nothing(:) => null()
        character(9), parameter :: axes(4) = ["xyn", "xn ", "xy ", "xy "]
        character(9), parameter :: layouts(4) = ["nxy      ", "nxy      ", "nx       ", "nnnnnnnxy"]
        character(200) :: message
        type(opl_view) :: view
        type(opl_model) :: model
        integer :: i, stat
        do i = 1, size(axes)
            view = opl_view_of(u, axes(i), layouts(i), stat, message)
            print '(2(i0, 1x), a)', stat, opl_fit(view, view, model=model), trim(message)
        end do
        view = opl_view_of(nothing, "x", "x", stat, message)
        print '(2(i0, 1x), a)', stat, opl_fit(view, view, model=model), trim(message)
        call opl_copy(opl_view_of(u, "xy", "xy"), opl_view_of(v, "xy", "xy"), stat, message)
        print '(i0, 1x, a)', stat, trim(message)
        call opl_copy(opl_view_of(u, "xy", "xy"), opl_view_of(z, "xy", "xy"), stat, message)
        print '(i0, 1x, a)', stat, trim(message)
    end subroutine

    subroutine stop_on_a_refusal()
        real(c_double), target :: u(3, 2)
        call show("reached", opl_view_of(u, "x", "nx"), c_loc(u))
    end subroutine

    subroutine predict()
        real(c_double), target :: u(nx, ny, 2, n), v(nx, ny, n), by_u(nx, ny, 2, n)
        real(c_float), target :: padded(0:2 * nx, 0:ny + 1, n)
        type(opl_model) :: model
        type(opl_view) :: inputs, outputs
        call get("u", u, size(u))
        call check(opl_model_load("model.npz", model))
        print '(a, 1x, a)', opl_input_layout(model), opl_output_layout(model)
        inputs = opl_view_of(u, "xycn", opl_input_layout(model))
        outputs = opl_view_of(v, "xyn", opl_output_layout(model))
        call check(opl_predict(model, inputs, predictions=outputs))
        call put("v", [v])
        padded = -1
        call check(opl_predict(model, inputs, &
            predictions=opl_view_of(padded(1::2, 1:ny, :), "xyn", opl_output_layout(model))))
        call put("padded", real([padded], c_double))
        call check(opl_gradient(model, inputs, outputs, by_inputs=opl_view_of(by_u, "xycn", opl_input_layout(model))))
        call put("by_u", [by_u])
        call opl_model_free(model)
        call opl_model_free(model)
    end subroutine

    subroutine fit()
        real(c_double), target :: u(nx, ny, 2, n), v(nx, ny, n), spread(nx, ny, n)
        complex(c_double_complex), target :: coefficients(nx, ny, 2, n), multiplier(nx, 3, 2)
        type(opl_options) :: options
        type(opl_model) :: model, calibrated
        type(opl_view) :: inputs, outputs, stored
        type(opl_errors) :: errors
        type(opl_check_result) :: verdict
        call get("u", u, size(u))
        call get("v", v, size(v))
        inputs = opl_view_of(u, "xycn", "ncxy")
        outputs = opl_view_of(v, "xyn", "nxy")
        options%layout = "ncxy"
        call check(opl_transform(inputs, options, opl_view_of(coefficients, "xycn", "ncxy")))
        call put("coefficients", transfer(coefficients, [0.0_c_double]))
        options%output_layout = "nxy"
        options%modes = opl_per_axis(2, [3, 1, 0, 0])
        options%ridge = 0.125_c_double
        call check(opl_fit(inputs, outputs, options, model))
        call check(opl_model_save(model, "model.npz   "))
        call check(opl_model_array(model, "multiplier", stored))
        call opl_copy(stored, opl_view_of(multiplier, "xyp", "xycp"))
        call put("multiplier", transfer(multiplier, [0.0_c_double]))
        call check(opl_evaluate(model, inputs, outputs, errors=errors))
        call check(opl_check(model, inputs, outputs, result=verdict))
        call check(opl_calibrate(model, inputs, outputs, &
            opl_options(coverage=0.75_c_double, warning=c_funloc(warn)), calibrated))
        call check(opl_predict(calibrated, inputs, opl_options(spread=1), opl_view_of(spread, "xyn", "nxy")))
        call put("spread", [spread])
        print '(i0, 1x, es24.16, 1x, i0, /, a)', errors%samples, errors%mse, verdict%passed, opl_string(verdict%agrees)
    end subroutine

    subroutine rollout()
        integer(c_size_t), parameter :: steps = 3
        real(c_double), target :: states(nx, ny, 2), next(nx, ny), viscosity(1)
        real(c_float), target :: future(nx, ny, steps)
        type(opl_options) :: options
        type(opl_model) :: model
        type(opl_source) :: start, predictions
        type(opl_view) :: inputs, whole, part
        call get("states", states, size(states))
        call check(opl_model_load("model.npz", model))
        print '(a, 1x, a)', opl_input_layout(model), opl_output_layout(model)
        viscosity = 0.25_c_double
        call check(opl_source_from_view(opl_view_of(viscosity, "n", "n"), "viscosity", options%parameters))
        inputs = opl_view_of(states, "xys", opl_input_layout(model))
        call check(opl_predict(model, inputs, options, opl_view_of(next, "xy", opl_output_layout(model))))
        call put("next", [next])
        call check(opl_source_from_view(inputs, "states", start))
        call check(opl_predict_source(model, start, steps, options, predictions))
        whole = opl_source_shape(predictions)
        call check(opl_source_read(predictions, 0 * whole%extents, whole%extents, part))
        call opl_copy(part, opl_view_of(future, "xys", "nsxy"))
        call put("future", real([future], c_double))
        call check(opl_file_write("both.npz", 2_c_size_t, ["start      ", "predictions"], [start, predictions]))
    end subroutine

    subroutine strings()
        real(c_double), target :: step
        type(opl_options) :: options, again
        type(opl_model) :: model
        type(opl_source) :: counted, inputs, outputs
        character(:), allocatable :: json
        print '(i0, 1x, a)', opl_model_load("absent.npz  ", model), opl_last_error()
        print '(3a)', "[", opl_input_layout(model) // opl_type_name(-1) // opl_string(options%layout), "]"
        options%layout = "nx  "
        again = opl_options(wisdom=opl_text(" "), output_layout=opl_text("nxy"), layout=opl_text("nx"))
        print '(a, 1x, a, 2(1x, l1))', opl_string(options%layout), opl_string(again%output_layout), &
            c_associated(options%layout%address, again%layout%address), c_associated(again%wisdom%address)
        step = 0.5_c_double
        call check(opl_source_from_reader(opl_view_dense(c_null_ptr, OPL_FLOAT64, 1, [4_c_size_t]), count_up, &
            c_loc(step), "counted", counted))
        call check(opl_file_write("counted.npy", 1_c_size_t, ["x"], [counted]))
        call check(opl_file_describe("counted.npy", json))
        print '(a)', json
        call check(opl_source_open("pairs.npz:x", source=inputs))
        call check(opl_source_open("pairs.npz:y", "nx", outputs))
        options%progress = c_funloc(cancel)
        print '(l1)', opl_fit_sources(inputs, outputs, options, model) == OPL_CANCELLED
        print '(a)', last_stage, opl_version()
    end subroutine

end program
