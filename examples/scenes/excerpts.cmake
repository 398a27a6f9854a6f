# Writes the C++ file behind excerpts.hpp: each field's comment and each mind's code, cut out of the
# headers.
#   cmake -D root=<repository> -D "minds=<struct>,<struct>" -D output=<file> -P excerpts.cmake
cmake_minimum_required(VERSION 3.21)
string(REPLACE "," ";" minds "${minds}")
set(comment_rows "")
set(mind_rows "")

# Takes the struct, with the comment and the template line above it.
function(add_mind name file source)
  string(REGEX MATCH "\n([^ \n][^\n]*\n)*struct ${name} [^\n]*{\n( [^\n]*\n|\n)*};" code "${source}")
  string(STRIP "${code}" code)
  set(mind_rows "${mind_rows}{\"${name}\", \"${file}\", R\"~(${code})~\"},\n" PARENT_SCOPE)
endfunction()

# Goes by the layout that clang-format gives: a struct's members are indented two spaces more than
# it is, and a comment is either `///` lines above a member or `///<` at its end.
function(add_comments source)
  # In a CMake list, these four characters would split or join lines.
  string(REGEX REPLACE "[ \n]\\[[^]\n]*\\]\n" "\n" source "${source}") # also drops a comment's range
  string(REGEX REPLACE "[][\\]" "" source "${source}")
  string(REPLACE ";" "@" source "${source}")
  string(REPLACE "\n" ";" lines "${source}")
  set(above "")
  foreach(line IN LISTS lines)
    if(line MATCHES "^ */// ?([^<].*)?$")
      string(APPEND above " ${CMAKE_MATCH_1}")
      continue()
    endif()
    string(REGEX MATCH "^ +" spaces "${line}")
    string(LENGTH "${spaces}" indent)
    if(line MATCHES "^ *(struct|class) ([A-Za-z0-9]+) .*{$")
      math(EXPR inside "${indent} + 2")
      set(owner_${inside} "${owner_${indent}}${CMAKE_MATCH_2}::")
    elseif(line MATCHES "^ *[A-Za-z][^=(/]* ([a-z_]+)( =|{|@)")
      set(member "${owner_${indent}}${CMAKE_MATCH_1}")
    else()
      set(above "")
    endif()
    if(line MATCHES "///<(.*)")
      set(above "${CMAKE_MATCH_1}")
    endif()
    string(STRIP "${above}" comment)
    if(member AND comment)
      string(REPLACE "@" ";" comment "${comment}")
      string(APPEND comment_rows "{\"${member}\", R\"~(${comment})~\"},\n")
    endif()
    # A member may go on over several lines.
    if(line MATCHES "[@{]$|///<" OR comment)
      set(member "")
    endif()
    set(above "")
  endforeach()
  set(comment_rows "${comment_rows}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE headers RELATIVE ${root} ${root}/include/*.hpp ${root}/examples/scenes/*.hpp)
foreach(header IN LISTS headers)
  file(READ ${root}/${header} source)
  if(source MATCHES "static void fields")
    add_comments("${source}")
  endif()
  foreach(name IN LISTS minds)
    if(source MATCHES "\nstruct ${name} [^\n]*{\n")
      add_mind(${name} ${header} "${source}")
      list(REMOVE_ITEM minds ${name})
    endif()
  endforeach()
endforeach()
if(minds)
  message(FATAL_ERROR "thigmo: no header has a struct ${minds} for the playground to show")
endif()

file(WRITE ${output} "// Written by examples/scenes/excerpts.cmake.
#include <scenes/excerpts.hpp>

std::span<const demo::MemberComment> demo::member_comments() {
  static constexpr MemberComment all[] = {\n${comment_rows}};
  return all;
}

std::span<const demo::MindSource> demo::mind_sources() {
  static constexpr MindSource all[] = {\n${mind_rows}};
  return all;
}
")
