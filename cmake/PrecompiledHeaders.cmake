# Most of a small source's compile time goes to the standard library's and Qt's headers, so they are parsed once.

set(kernelscope_standard_headers
  <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <set> <span> <stop_token>
  <string> <unordered_map> <variant> <vector> <fmt/format.h>)
set(kernelscope_core_headers ${kernelscope_standard_headers} <QCoreApplication> <QProcess> <QTimer>)
set(kernelscope_widgets_headers ${kernelscope_core_headers} <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QMenu>
  <QMouseEvent> <QPainter> <QPushButton> <QTableView>)
set(kernelscope_core_library Qt6::Core)
set(kernelscope_widgets_library Qt6::Widgets)

# kernelscope_precompile(<target> standard|core|widgets [<option>]) compiles the target with these headers ready-made.
# An option such as -O0 needs a copy of its own, since it changes what the headers mean.
function(kernelscope_precompile target kind)
  target_compile_options(${target} PRIVATE ${ARGN})
  if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC raises these falsely inside a precompiled std::string.
    target_compile_options(${target} PRIVATE -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds)
  endif()
  set(donor ks_headers_${kind}${ARGN})
  if(NOT TARGET ${donor})
    file(CONFIGURE OUTPUT ${donor}.cpp CONTENT "")
    add_library(${donor} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${donor}.cpp)
    target_link_libraries(${donor} PRIVATE fmt::fmt ${kernelscope_${kind}_library})
    target_compile_options(${donor} PRIVATE ${ARGN})
    target_compile_options(${donor} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
    target_precompile_headers(${donor} PRIVATE ${kernelscope_${kind}_headers})
  endif()
  target_precompile_headers(${target} REUSE_FROM ${donor})
endfunction()
