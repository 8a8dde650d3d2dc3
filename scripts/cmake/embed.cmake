# cmake -DROOT=dir -DFILES=a,b -DHEADER=x.hpp -DSCOPE=namespace -DOUTPUT=file.cpp -P embed.cmake
# Writes the source of SCOPE::embedded_files(), which HEADER declares.
string(REPLACE "," ";" FILES "${FILES}")
set(entries "")
foreach(path IN LISTS FILES)
  file(READ ${ROOT}/${path} text)
  string(APPEND entries "      {\"${path}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${HEADER}\"

#pragma GCC diagnostic ignored \"-Woverlength-strings\"

std::span<const ${SCOPE}::EmbeddedFile> ${SCOPE}::embedded_files() {
  using namespace std::string_view_literals;  // Counting the letters would pass clang's limit.
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
