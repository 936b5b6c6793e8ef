find_package(SQLiteCpp REQUIRED)
find_package(simdjson REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

kernelscope_layer(results
  LAYERS space measure
  PRIVATE SQLiteCpp simdjson::simdjson PkgConfig::libdeflate ZLIB::ZLIB Boost::headers nlohmann_json::nlohmann_json)
