find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# The options, messages and output files that the client has too.
file(GLOB common CONFIGURE_DEPENDS common/*.cpp)
add_library(orrery_cli STATIC ${common})
target_include_directories(orrery_cli INTERFACE .)
set_target_properties(orrery_cli PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(orrery_cli PUBLIC Orrery::sim_core Boost::program_options fmt::fmt)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ensemble/*.cpp)
add_executable(orrery ${sources})
target_link_libraries(orrery PRIVATE orrery_cli nlohmann_json::nlohmann_json Threads::Threads)
target_precompile_headers(orrery PRIVATE ${ORRERY_COMMON_HEADERS} <filesystem> <nlohmann/json.hpp>)

set(MPI_CXX_SKIP_MPICXX ON)
find_optional(ORRERY_MPI MPI COMPONENTS CXX)
if(ORRERY_MPI AND MPI_FOUND)
  target_link_libraries(orrery PRIVATE MPI::MPI_CXX)
  target_compile_definitions(orrery PRIVATE ORRERY_HAS_MPI)
endif()

install(TARGETS orrery)
install_man_page(orrery)
foreach(command run resume ensemble info export diff verify validate bench forces scenes)
  install_man_page(orrery ${command})
endforeach()
foreach(program orrery orrery-view)
  install(FILES completion.bash RENAME ${program}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()
