"""The tool that changes nothing."""

from mealplanner.llm.shapes import Tool
from plans.chat.answers import Asked, answer
from plans.chat.references import members
from plans.chat.tools.arguments import Question
from plans.chat.tools.kitchen import Handlers, Kitchen


def _answer(kitchen: Kitchen, question: Question) -> None:
    editor = kitchen.editor
    # Answers read stored rows, so any change that the same message made is saved first.
    editor.settle()
    asked = Asked(
        editor,
        day=question.day,
        date=question.date,
        meal_type=question.meal_type,
        members=members(editor, [question.member]) if question.member else [],
        subject=question.subject or "",
    )
    editor.outcome.sentences += answer(question.about, asked)


HANDLERS: Handlers = {
    Tool(
        "answer", "Answers a question from the household's own data. It changes nothing.", Question
    ): _answer,
}
