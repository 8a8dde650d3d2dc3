# The manual, and CPack's three Debian packages.
set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc)
install(FILES README.md JOURNAL.md ROADMAP.md LICENSE LICENSE-d3-celestial.txt
        DESTINATION ${documents}/orrery)
install(DIRECTORY docs DESTINATION ${documents}/orrery PATTERN __pycache__ EXCLUDE)
install(FILES LICENSE DESTINATION ${documents}/orrery RENAME copyright)
install(FILES LICENSE DESTINATION ${documents}/liborrery-dev RENAME copyright COMPONENT library)
install(FILES LICENSE DESTINATION ${documents}/python3-orrery RENAME copyright COMPONENT python
        EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Orrery project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_COMPONENTS_ALL programs library)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME orrery)
set(CPACK_COMPONENT_PROGRAMS_DESCRIPTION "The command-line program and the visual client.")
if(TARGET orrery-view)
  set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS "fonts-dejavu-core, libgl1")
  set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "xplanet-images, speech-dispatcher-espeak-ng")
endif()
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS "ffmpeg, openmpi-bin, python3-orrery")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME liborrery-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_COMPONENT_LIBRARY_DESCRIPTION "The C++ library, for CMake's find_package(Orrery).")
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS pkg-config libhwy-dev libsleef-dev libtbb-dev
       libfmt-dev libtomlplusplus-dev libcsv-dev liberfa-dev libxxhash-dev libzstd-dev zlib1g-dev
       liblua5.4-dev)

if(TARGET orrery_python)
  list(APPEND CPACK_COMPONENTS_ALL python)
  get_directory_property(minor DIRECTORY headless/python DEFINITION Python3_VERSION_MINOR)
  math(EXPR next "${minor} + 1")
  set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-orrery)
  set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
  set(CPACK_COMPONENT_PYTHON_DESCRIPTION "The Python package.")
  set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS
      "python3 (>= 3.${minor}~), python3 (<< 3.${next}), python3-numpy, python3-matplotlib")
endif()
include(CPack)
