# The libraries that sim_core links. The installed package config includes this too.
find_package(PkgConfig REQUIRED)
pkg_check_modules(orrery_deps REQUIRED QUIET IMPORTED_TARGET
                  libhwy sleef tbb fmt tomlplusplus erfa libxxhash libzstd zlib
                  lua5.4-c++)
if(NOT TARGET Orrery::csv)
  # libcsv is under the LGPL, so it is linked dynamically.
  find_library(ORRERY_CSV_LIBRARY libcsv.so REQUIRED)
  add_library(Orrery::csv UNKNOWN IMPORTED)
  set_target_properties(Orrery::csv PROPERTIES IMPORTED_LOCATION ${ORRERY_CSV_LIBRARY})
endif()
