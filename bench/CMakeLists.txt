set(BENCHMARK_ENABLE_TESTING OFF)
set(BENCHMARK_ENABLE_INSTALL OFF)
thigmo_find_or_fetch(benchmark https://github.com/google/benchmark.git v1.7.1)
find_package(Threads REQUIRED)

foreach(name scenes ticks ratios levels paths search)
  thigmo_program(bench_${name} ${name}.cpp)
endforeach()
target_link_libraries(bench_ticks PRIVATE benchmark::benchmark)
target_link_libraries(bench_ratios PRIVATE Threads::Threads)

add_subdirectory(engines)
