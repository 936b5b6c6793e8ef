cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C CXX)

find_package(Kernelscope 0.1 REQUIRED)

add_executable(count_rows count_rows.cpp)
target_link_libraries(count_rows PRIVATE Kernelscope::space)
