find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# The options, messages and output files that the client has too.
file(GLOB common CONFIGURE_DEPENDS common/*.cpp)
add_library(orrery_cli STATIC ${common})
target_include_directories(orrery_cli INTERFACE .)
target_link_libraries(orrery_cli PUBLIC Orrery::sim_core Boost::program_options fmt::fmt)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(orrery ${sources})
target_link_libraries(orrery PRIVATE orrery_cli nlohmann_json::nlohmann_json)
install(TARGETS orrery)
