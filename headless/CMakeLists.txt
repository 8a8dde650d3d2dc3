find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(orrery ${sources})
target_link_libraries(orrery PRIVATE Orrery::sim_core Boost::program_options fmt::fmt
                                     nlohmann_json::nlohmann_json)
install(TARGETS orrery)
