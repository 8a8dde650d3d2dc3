find_package(benchmark REQUIRED)

add_executable(orrery_bench step_bench.cpp)
target_link_libraries(orrery_bench PRIVATE Orrery::sim_core benchmark::benchmark)
