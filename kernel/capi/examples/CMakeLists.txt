# cmake -S kernel/capi/examples -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(odds C)
find_package(wargauge REQUIRED)
add_executable(odds odds.c)
target_link_libraries(odds PRIVATE wargauge::wargauge)
