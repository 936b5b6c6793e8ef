find_package(CLI11 REQUIRED)

# Commands register themselves, so they go straight into the program: a library would drop them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(kscope ${sources})
target_link_libraries(kscope PRIVATE ks_workspace CLI11::CLI11 nlohmann_json::nlohmann_json)
kernelscope_precompile(kscope core)
