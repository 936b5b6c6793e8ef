find_package(SQLiteCpp REQUIRED)
find_package(simdjson REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

kernelscope_layer(results
  LAYERS space measure
  PRIVATE SQLiteCpp simdjson::simdjson PkgConfig::libdeflate nlohmann_json::nlohmann_json)
