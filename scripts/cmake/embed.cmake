# cmake -DROOT=dir -DFILES=a,b -DOUTPUT=file.cpp -P embed.cmake
# Writes the source of embedded_files().
string(REPLACE "," ";" FILES "${FILES}")
set(entries "")
foreach(path IN LISTS FILES)
  file(READ ${ROOT}/${path} text)
  string(APPEND entries "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"scene/embedded.hpp\"

std::span<const orrery::EmbeddedFile> orrery::embedded_files() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
