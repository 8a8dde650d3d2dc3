set(helpers ${PROJECT_SOURCE_DIR}/scripts/cmake)
include(${helpers}/dependencies.cmake)
find_package(nlohmann_json REQUIRED)

set(data
    solar_system.csv jpl_positions.csv de440_planets.csv de440_perturbers.csv de440_positions.csv
    observatories.csv stored_states.csv scenes/small-bodies.toml
    scenes/sol.toml scenes/sky.toml scenes/ephemeris.toml scenes/planets.toml scenes/measure.toml
    scenes/plummer.toml scenes/disk.toml scenes/belt.toml
    scenes/scattering.toml scenes/accretion.toml scenes/collapse.toml scenes/rings.toml
    scenes/figure-eight.toml scenes/pythagorean.toml scenes/lagrange.toml
    scenes/moon-transfer.toml scenes/mars-transfer.toml scenes/l2-station.toml
    scenes/fleet.toml scenes/fleet.lua scenes/race.toml scenes/race.lua lesson.lua
    golden/hashes.csv)
file(GLOB golden CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/data data/golden/*.toml)
list(APPEND data ${golden})
foreach(lesson kepler euler eclipse hohmann lagrange chaos seasons phases retrograde assist)
  list(APPEND data scenes/lesson-${lesson}.toml scenes/lesson-${lesson}.lua)
endforeach()
list(JOIN data "," data_argument)
list(TRANSFORM data PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/data/)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/data -DFILES=${data_argument}
          -DHEADER=scene/embedded.hpp -DSCOPE=orrery -DOUTPUT=embedded.cpp -P ${helpers}/embed.cmake
  DEPENDS ${data} ${helpers}/embed.cmake
  VERBATIM)
add_custom_target(
  orrery_revision
  BYPRODUCTS version.cpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=version.cpp -P ${helpers}/revision.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(sim_core STATIC ${sources} embedded.cpp ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
add_library(Orrery::sim_core ALIAS sim_core)
add_dependencies(sim_core orrery_revision)
set_target_properties(sim_core PROPERTIES OUTPUT_NAME orrery_sim_core POSITION_INDEPENDENT_CODE ON)
target_precompile_headers(sim_core PRIVATE ${ORRERY_COMMON_HEADERS})
group_by_folder(sim_core)
# These folders handle files and text. At -O3 they would take half of the build, and gain little.
set(lighter_folders scene import store text run time)
set(lighter_levels -O2 -O2 -O2 -O2 -O1 -O1)
foreach(folder level IN ZIP_LISTS lighter_folders lighter_levels)
  set_source_files_properties(
    ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/sim_core.dir/Unity/unity_${folder}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${level}>)
endforeach()
target_compile_features(sim_core PUBLIC cxx_std_20)
target_compile_options(sim_core PRIVATE -fno-semantic-interposition)
target_include_directories(
  sim_core
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(sim_core PRIVATE PkgConfig::orrery_deps Orrery::csv
                                       $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Kernels are built for AVX-512, AVX2 and NEON, which fuse multiply and add, and for plain scalars.
target_compile_definitions(
  sim_core PRIVATE HWY_COMPILE_ALL_ATTAINABLE HWY_BROKEN_EMU128=1
  "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_NEON|HWY_SCALAR)")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ would copy a structure of vectors in halves, and then wait long to read each vector back.
  target_compile_options(sim_core PRIVATE --param=sra-max-scalarization-size-Ospeed=4096)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(sim_core PRIVATE -mmove-max=512 -mstore-max=512)
  endif()
endif()

if(ORRERY_FUZZERS)
  # Only the readers guide the fuzzer, which leaves the kernels their speed.
  set(readers text time state scene import store script formula)
  list(JOIN readers | any_reader)
  list(FILTER sources INCLUDE REGEX "/(${any_reader})/[^/]*$|stored_state|order_")
  foreach(source IN LISTS sources)
    # A file with options of its own would leave its folder's unit.
    get_source_file_property(folder ${source} UNITY_GROUP)
    if(ORRERY_UNITY AND folder IN_LIST readers)
      set(source ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/sim_core.dir/Unity/unity_${folder}_cxx.cxx)
    endif()
    # -fsanitize=fuzzer-no-link does the same, but would need precompiled headers of its own.
    set_source_files_properties(
      ${source} PROPERTIES COMPILE_OPTIONS
                           "-fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp,indirect-calls")
  endforeach()
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # Highway marks its NEON functions +crypto, and g++ will not inline them into implicit
  # constructors that lack the mark. No such instruction is emitted.
  target_compile_options(sim_core PRIVATE -march=armv8-a+crypto)
endif()

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Orrery)
write_basic_package_version_file(OrreryConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS sim_core EXPORT OrreryTargets)
install(DIRECTORY include/orrery TYPE INCLUDE PATTERN internal EXCLUDE)
install(EXPORT OrreryTargets NAMESPACE Orrery:: DESTINATION ${package_dir})
install(FILES ${helpers}/OrreryConfig.cmake ${helpers}/dependencies.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/OrreryConfigVersion.cmake DESTINATION ${package_dir})
