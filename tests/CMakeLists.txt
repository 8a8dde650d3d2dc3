find_package(Catch2 2.13 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(PkgConfig REQUIRED)
pkg_check_modules(erfa REQUIRED QUIET IMPORTED_TARGET erfa)
include(Catch)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${sources})
target_include_directories(core_tests PRIVATE ${PROJECT_SOURCE_DIR}/sim_core/src)
target_compile_definitions(core_tests PRIVATE ORRERY_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
target_link_libraries(core_tests PRIVATE Orrery::sim_core Catch2::Catch2 PkgConfig::erfa)
catch_discover_tests(core_tests EXTRA_ARGS --warn NoTests)
# Discovery finds no tests, and says nothing, in a program that fails as it starts.
add_test(NAME "core_tests starts" COMMAND core_tests --help)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS cli_tests)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT ORRERY=$<TARGET_FILE:orrery>)
endforeach()

add_test(NAME "sim_core takes no inexact function from libm"
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/libm_imports.sh $<TARGET_FILE:sim_core>
                 ${CMAKE_CXX_COMPILER})
add_test(NAME "the installed package builds and runs the manual's example"
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run.sh ${PROJECT_BINARY_DIR}
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}")
