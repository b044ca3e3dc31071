! A solver that hands over each pair as it makes it, so that no data set is ever stored, and then lets the model take
! 20 of its steps at once. oplearn reads and writes the solver's own arrays, between their ghost cells.
!
!     gfortran $(pkg-config --variable=fortran_source oplearn) solver_loop.f90 $(pkg-config --libs oplearn) && ./a.out
program solver_loop
    use, intrinsic :: iso_fortran_env, only: real64
    use oplearn
    implicit none
    integer, parameter :: nx = 31, ny = 21, steps = 20, runs = 20, leaps = 10
    real(real64), target :: u(0:nx + 1, 0:ny + 1), next(0:nx + 1, 0:ny + 1)
    real(real64) :: solved(0:nx + 1, 0:ny + 1), error
    type(opl_view) :: input, output
    type(opl_accumulator) :: accumulator
    type(opl_model) :: model
    type(opl_plan) :: plan
    integer :: run, leap

    ! Each array is one sample, with x along its first dimension. The model sees it as Python's u[n, x, y].
    input = opl_view_of(u(1:nx, 1:ny), axes="xy", layout="nxy")
    output = opl_view_of(next(1:nx, 1:ny), axes="xy", layout="nxy")

    call check(opl_accumulator_create(accumulator=accumulator))
    do run = 1, runs
        call start(run, u)
        next = u
        call advance(next)
        call check(opl_accumulator_add(accumulator, input, output))
    end do
    call check(opl_accumulator_solve(accumulator, model=model))
    call opl_accumulator_free(accumulator)

    call start(runs + 1, u)
    solved = u
    call check(opl_plan_create(model, input, output, plan=plan))
    do leap = 1, leaps
        call check(opl_plan_predict(plan, input, output))
        u = next
        call advance(solved)
    end do
    call opl_plan_free(plan)
    call opl_model_free(model)

    error = norm2(u(1:nx, 1:ny) - solved(1:nx, 1:ny)) / norm2(solved(1:nx, 1:ny))
    print '(a, f15.12)', "u(4, 3) at the end:", u(4, 3)
    print '(a, es9.2)', "relative error on a new run:", error
    if (.not. error < 1e-12_real64) error stop "the model and the solver disagree"

contains

    subroutine start(run, field)
        integer, intent(in) :: run
        real(real64), intent(out) :: field(0:, 0:)
        integer :: i, j
        do concurrent (i = 0:nx + 1, j = 0:ny + 1)
            field(i, j) = sin(real(run * (i * i + 3 * j * j * j + i * j), real64))
        end do
    end subroutine

    ! Periodic: a wind along x, and diffusion along y.
    subroutine advance(field)
        real(real64), intent(inout) :: field(0:, 0:)
        integer :: step
        do step = 1, steps
            field(0, :) = field(nx, :)
            field(:, 0) = field(:, ny)
            field(:, ny + 1) = field(:, 1)
            field(1:nx, 1:ny) = field(1:nx, 1:ny) + 0.3_real64 * (field(0:nx - 1, 1:ny) - field(1:nx, 1:ny)) &
                + 0.1_real64 * (field(1:nx, 0:ny - 1) - 2 * field(1:nx, 1:ny) + field(1:nx, 2:ny + 1))
        end do
    end subroutine

    subroutine check(status)
        integer, intent(in) :: status
        if (status /= OPL_OK) error stop opl_last_error()
    end subroutine

end program
