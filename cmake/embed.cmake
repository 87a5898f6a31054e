# Writes the files under FOLDER to the C source OUTPUT, as the table NAME_files of TYPE that HEADER declares.
# PREFIX goes before each path.
file(GLOB_RECURSE names RELATIVE "${FOLDER}" "${FOLDER}/*")
list(SORT names)
set(arrays "")
set(rows "")
set(count 0)
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char file${count}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${PREFIX}${name}\", file${count}, sizeof file${count} - 1},\n")
  math(EXPR count "${count} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"${HEADER}\"\n${arrays}"
  "const ${TYPE} ${NAME}_files[] = {\n${rows}    {0}};\nconst size_t ${NAME}_file_count = ${count};\n")
