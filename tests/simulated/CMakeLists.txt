# A worker that only pretends, under the names of the programs that start real ones elsewhere.
add_executable(simulated_worker simulated_worker.cpp)
target_link_libraries(simulated_worker PRIVATE ks_measure)
set_target_properties(simulated_worker PROPERTIES
  OUTPUT_NAME srun RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/simulated)
add_custom_command(TARGET simulated_worker POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink srun $<TARGET_FILE_DIR:simulated_worker>/ssh)
