cmake_minimum_required(VERSION 3.25)
project(OrreryUser LANGUAGES CXX)

find_package(Orrery REQUIRED)
add_executable(example ${EXAMPLE})
target_link_libraries(example PRIVATE Orrery::sim_core)
