# The system's Python has the distribution's NumPy, whatever comes first on the path.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_optional(ORRERY_PYTHON Python3 3.10 COMPONENTS Interpreter Development.Module)
if(NOT (ORRERY_PYTHON AND Python3_Development.Module_FOUND))
  return()
endif()
find_optional(ORRERY_PYTHON pybind11 CONFIG)
if(NOT pybind11_FOUND)
  return()
endif()

# With PYTHONPATH=build/python the package works where it is built.
set(package ${PROJECT_BINARY_DIR}/python/orrery)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python3_add_library(orrery_python MODULE WITH_SOABI ${sources})
set_target_properties(orrery_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                                               CXX_VISIBILITY_PRESET hidden)
target_link_libraries(orrery_python PRIVATE orrery_cli pybind11::headers)
target_link_options(orrery_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
target_compile_options(orrery_python PRIVATE -O1)  # The time goes in the core.

file(GLOB modules CONFIGURE_DEPENDS orrery/*.py* orrery/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
  get_filename_component(name ${module} NAME)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

set(place DESTINATION lib/python3/dist-packages/orrery COMPONENT python)
install(TARGETS orrery_python LIBRARY ${place} EXCLUDE_FROM_ALL)
install(FILES ${modules} ${place} EXCLUDE_FROM_ALL)
