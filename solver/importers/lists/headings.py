"""What the heading of a column in a teacher's sheet says that it holds."""

import re

_WORDS = {
    "question": "questions? | q | question text | prompt | clue | term | word | problem | front"
    " | preguntas? | perguntas? | quest(ão|ões) | fragen?"
    " | प्रश्न | सवाल | (ال)?سؤال | الأسئلة | 问题 | 题目",
    "answer": "((correct|right) )?(answers?|option|choice|letter)( key)? | ans | correct | key"
    " | (correct|right)( answer| option)? (number|text)"
    " | solutions? | definition | meaning | translation | back | respuestas?( correcta)? | correcta"
    " | (bonne )?réponses? | antwort(en)? | lösung | richtig | respostas?( correta)? | correta"
    " | जवाब | (सही )?उत्तर | الإجابة( الصحيحة)? | الجواب | (正确)?答案",
    "option": "((option|choice|answer|opción|opção|réponse|antwort|विकल्प|选项) ?)?[a-h]"
    " | (option|choice|answer|opción|opção|réponse|antwort|विकल्प|选项) ?[1-8]",
    "wrong": "(wrong|incorrect|distractor)( answer| option)? ?[1-8]?",
    "good": "good( deeds?| habits?| behaviou?rs?)? | virtues? | ladders?( messages?)?",
    "bad": "bad( deeds?| habits?| behaviou?rs?)? | vices? | snakes?( messages?)?",
    "item": "messages? | words | labels? | texts? | items? | deeds? | vocabulary | palabras | mots"
    " | wörter | palavras",
    "level": "levels? | nivel | niveau | stufe | nível",
    "picture": "pictures?( files?)?",
    "number": "no | nr | n | nº | num | number | id | s ?no | sr no | (q|question) (no|number) | ",
    "extra": "topic | subject | category | difficulty | marks? | points? | score | notes?"
    " | remarks? | comments? | hint | explanation | unit | chapter | type | source | time( limit)?",
}
_ROLES = {role: re.compile(words.replace(" | ", "|")) for role, words in _WORDS.items()}
_LONGEST = 60
# The start of a remark, as in "Answer 3 (Optional)" and "Question - max 120 characters".
_REMARK = re.compile(r"(?<=\S)(?:\s?\((?=[^)]*+\)(?:$|\s+[-–(]))|\s[-–]\s(?=[^?]*+$))")


def role_of(heading: str) -> str | None:
    """One of the roles above, if the heading is a name for it, perhaps with a remark.

    >>> [role_of(text) for text in ("Correct answer:", "Option B", "#", "What is a question?")]
    ['answer', 'option', 'number', None]
    """
    name = _REMARK.split(heading.casefold(), maxsplit=1)[0]
    if not name or len(name) > _LONGEST:
        return None
    bare = re.sub(r"[.:#*()\uff1a]", "", name.replace(" #", " no")).replace("_", " ")
    words = " ".join(bare.split())
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(words)), None)


def is_capitalised(heading: str) -> bool:
    """Whether a word is written as headings are. In a script with no capitals, any word is."""
    return not heading[:1].islower()
