add_executable(matrix_driver driver.cpp)
target_link_libraries(matrix_driver PRIVATE Orrery::sim_core)
