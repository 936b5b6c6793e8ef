# find_package(Kernelscope) gives Kernelscope::<layer>. The layers are static libraries, so their own libraries are
# found here too.

include(CMakeFindDependencyMacro)
find_dependency(Boost)
find_dependency(cereal)
find_dependency(Eigen3)
find_dependency(fmt)
find_dependency(nlohmann_json)
find_dependency(OpenSSL)
find_dependency(PkgConfig)
find_dependency(Protobuf)
find_dependency(Qt6 COMPONENTS Core)
find_dependency(simdjson)
find_dependency(SQLiteCpp)
find_dependency(Threads)
find_dependency(tomlplusplus)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

include(${CMAKE_CURRENT_LIST_DIR}/KernelscopeTargets.cmake)
