# yaml-language-server: $schema=../schemas/course.json
title: {ko: 나의 강의, en: My course}
languages: [ko, en]
# url: https://OWNER.github.io/REPOSITORY/
