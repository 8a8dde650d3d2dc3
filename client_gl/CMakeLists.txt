if(ORRERY_CLIENT STREQUAL "AUTO")
  set(need QUIET)
else()
  set(need REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
find_package(glm ${need})
find_program(ORRERY_GLAD glad HINTS /usr/bin ${need})
pkg_check_modules(files ${need} IMPORTED_TARGET physfs stb)
pkg_check_modules(graphics ${need} IMPORTED_TARGET imgui glfw3 egl)
pkg_check_modules(access ${need} IMPORTED_TARGET openal speech-dispatcher tomlplusplus)
find_package(boost_locale ${need})
find_program(ORRERY_MSGFMT msgfmt ${need})
if(NOT (glm_FOUND AND ORRERY_GLAD AND files_FOUND AND graphics_FOUND AND access_FOUND
        AND boost_locale_FOUND AND ORRERY_MSGFMT))
  message(STATUS "Leaving out orrery-view, which lacks libraries; -DORRERY_CLIENT=ON names them")
  return()
endif()
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

set(embed ${PROJECT_SOURCE_DIR}/scripts/cmake/embed.cmake)
file(GLOB data CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} shaders/* assets/*.csv
     assets/templates/*.toml)
list(JOIN data , data_argument)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DFILES=${data_argument}
          -DHEADER=assets/embedded.hpp -DSCOPE=orrery::client -DOUTPUT=embedded.cpp -P ${embed}
  DEPENDS ${data} ${embed}
  VERBATIM)

set(compile ${PROJECT_SOURCE_DIR}/scripts/cmake/catalogues.cmake)
file(GLOB catalogues CONFIGURE_DEPENDS words/*.po)
list(JOIN catalogues , catalogues_argument)
add_custom_command(
  OUTPUT catalogues.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
          -DCATALOGUES=${catalogues_argument} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/catalogues.cpp
          -P ${compile}
  DEPENDS ${catalogues} ${compile}
  VERBATIM)

enable_language(C)
add_custom_command(
  OUTPUT glad/src/gl.c glad/include/glad/gl.h
  COMMAND ${ORRERY_GLAD} --reproducible --quiet --api gl:core=3.3 --out-path glad --extensions
          GL_ARB_clip_control,GL_KHR_debug c
  VERBATIM)
add_library(orrery_glad STATIC glad/src/gl.c)
target_include_directories(orrery_glad SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/glad/include)
target_compile_options(orrery_glad PRIVATE -w)

# All that needs no GL.
file(GLOB sources CONFIGURE_DEPENDS app/*.cpp app/menus/*.cpp assets/*.cpp play/*.cpp sound/*.cpp
     view/*.cpp words/*.cpp)
add_library(orrery_client STATIC ${sources} embedded.cpp catalogues.cpp)
target_include_directories(orrery_client PUBLIC .)
target_link_libraries(orrery_client PUBLIC orrery_cli glm::glm PkgConfig::files PkgConfig::access
                                           Threads::Threads)
target_link_libraries(orrery_client PRIVATE hwy::hwy Boost::locale)

file(GLOB sources CONFIGURE_DEPENDS gl/*.cpp platform/*.cpp render/*.cpp ui/*.cpp)
add_library(orrery_graphics STATIC ${sources})
target_link_libraries(orrery_graphics PUBLIC orrery_client orrery_glad PkgConfig::graphics
                                             ${CMAKE_DL_LIBS})

foreach(library orrery_client orrery_graphics)
  target_precompile_headers(${library} PRIVATE ${ORRERY_COMMON_HEADERS} <future> <glm/glm.hpp>
                            <boost/circular_buffer.hpp>)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(orrery-view ${sources})
target_link_libraries(orrery-view PRIVATE orrery_graphics)

install(TARGETS orrery-view)
install_man_page(orrery-view)
install(FILES assets/orrery-view.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/orrery.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
