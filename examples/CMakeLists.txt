# Builds the two solvers against an installed oplearn:
#
#     cmake -S . -B solvers -DCMAKE_PREFIX_PATH=/where/oplearn/is && cmake --build solvers
cmake_minimum_required(VERSION 3.13)
project(solvers LANGUAGES C Fortran)

find_package(oplearn 0.1 REQUIRED)

add_executable(solver_loop_c solver_loop.c)
target_link_libraries(solver_loop_c PRIVATE oplearn::oplearn m)

add_executable(solver_loop_fortran solver_loop.f90)
target_link_libraries(solver_loop_fortran PRIVATE oplearn::fortran)
