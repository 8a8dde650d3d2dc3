find_package(benchmark REQUIRED)

add_executable(orrery_bench step_bench.cpp flight_bench.cpp)
target_link_libraries(orrery_bench PRIVATE Orrery::sim_core benchmark::benchmark)

if(TARGET orrery_graphics)
  add_executable(frame_bench frame_bench.cpp)
  target_link_libraries(frame_bench PRIVATE orrery_graphics benchmark::benchmark)
endif()
