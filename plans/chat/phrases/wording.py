"""How people word a change to the plan. Foods, diets, times, likes and bans are in `plans.wishes`."""

import re
from enum import Enum, auto


class Role(Enum):
    SWAP = auto()
    MOVE = auto()
    SKIP = auto()
    OUT = auto()  # a reason to skip: "eating out"
    HOME = auto()
    LOCK = auto()
    UNLOCK = auto()
    OPTIONS = auto()
    UNDO = auto()
    REPLAN = auto()
    ELSE = auto()  # "something else": a swap, unless another verb says more
    NOT = auto()
    LACK = auto()  # "we haven't got any": true today, and no dislike
    BAN = auto()
    LIKE = auto()
    FINE = auto()
    ALLERGY = auto()
    FREE = auto()
    HEDGE = auto()
    NEVER_MIND = auto()
    QUESTION = auto()
    DAY = auto()
    WHICH = auto()  # "next", "the second"
    MEAL = auto()
    DISH = auto()  # one of the plan's meals, by name
    THING = auto()
    DIET = auto()
    QUALITY = auto()
    NUMBER = auto()
    PEOPLE = auto()
    GUESTS = auto()
    MEMBER = auto()
    ME = auto()
    WE = auto()
    SOMEONE = auto()
    THE = auto()
    LINK = auto()
    JOIN = auto()
    FILLER = auto()
    UNKNOWN = auto()


VERBS = (
    *(Role.SWAP, Role.MOVE, Role.SKIP, Role.OUT, Role.HOME),
    *(Role.LOCK, Role.UNLOCK, Role.OPTIONS, Role.UNDO, Role.REPLAN),
)
STANCES = (Role.BAN, Role.LIKE, Role.FINE, Role.ALLERGY, Role.FREE, Role.NOT)
TARGETS = (Role.DAY, Role.MEAL, Role.DISH)
WANTS = (Role.THING, Role.DIET, Role.QUALITY)
SUBJECTS = (Role.MEMBER, Role.ME, Role.WE, Role.SOMEONE)
GLUE = (Role.FILLER, Role.THE, Role.LINK, Role.JOIN, Role.WHICH)

_NOT = r"(?:(?:do|does|did|wo|would|is|are|should|must|ca)n't|cannot|not|never|no longer)"
_ALL = (
    r"(?:everything(?: else)?|it all|them all|the (?:lot|rest|others)(?: of the (?:week|plan))?"
    r"|all (?:of (?:it|them|these)|(?:the )?(?:other )?(?:meals|days|dinners))"
    r"|(?:the|this|my|our) (?:whole |entire )?(?:week|plan|menu|thing))"
)
_TOO = r"(?:too|(?:a )?(?:bit|little)(?: too)?|rather|quite|so|very)"
_WAS = r"(?:how|as|the way|what|like) (?:it|they|we|things) (?:was|were|had)(?: before)?"

REASONS = {
    "eating out": r"(?:eat|eating|dining|dine|going|go) out|out (?:for|to) (?:a meal|eat)|restaurant|pub"
    r"|(?:date|night) (?:night|out)|meal out|grab (?:something|a bite|food)(?: out)?",
    "takeaway": r"take ?(?:aways?|outs?(?! (?:the|of)\b))|order(?:ing)? (?:in|out|a \w+|pizza)|chippy",
    "away": r"away|(?:on )?(?:holiday|vacation)|out of town|travell?ing|camping|are off to",
    "leftovers": r"left ?overs",
    "out": r"(?:(?:is|are) )?out(?! of)|invited|party|wedding|"
    r"(?:eating |be )?at (?:my |our |a |the )?(?:\w+ 's|friends|parents)"
    r"|(?:going|off|round|over) to (?:my |our |a |the )?(?:\w+ 's|friends|parents)"
    r"|(?:no ?one|nobody)(?: is| 's| will be)? (?:home|in|here|around)",
}
QUALITIES = {
    "quicker": r"quick(?:er|est|ly)?|fast(?:er)?|speed(?:y|ier)|eas(?:y|ier)|simpler?|shorter|busy|hectic"
    r"|(?:too much|less|no|low|minimal) (?:faff|effort|work|hassle|fuss|prep|cooking time)"
    rf"|(?:takes? )?{_TOO} (?:long|slow|fiddly|complicated|involved)|takes? (?:ages|forever|less time)"
    rf"|(?:short on|less|(?:have )?no|(?:{_NOT}|haven't)(?: have| got)?(?: much)?) time(?: to cook)?"
    r"|(?:working|home|back) late"
    rf"|less (?:fiddly|complicated|fancy|involved)|in a (?:rush|hurry)|{_NOT} take (?:as|so|too) long",
    "lighter": rf"light(?:er)?|health(?:y|ier)|(?:{_TOO}|less|not (?:so|as|too)) (?:heavy|rich|stodgy)"
    r"|(?:low(?:er)?(?: in)?|fewer|less|too many) cal(?:orie)?s?",
    "different protein": r"(?:different|another|other|(?:change|swap|switch)(?: of| the)?) (?:protein|meat)",
    "vegetarian": r"meat ?free|(?:no|without) meat|veggie",
    "no spicy": r"mild(?:er)?|(?:less|too|not (?:so|as|too)) (?:spicy|hot)",
}
MEALS = {
    "breakfast": r"breakfasts?|brekkie|brunch|morning",
    "lunch": r"lunch(?:es|time)?|midday",
    "dinner": r"dinners?|dinnertime|suppers?|tea(?:time)?|evenings?(?: meal)?|nights?",
    "late_snack": r"(?:late(?: night)?|evening|bedtime) snacks?",
    "snack": r"snacks?",
    "dessert": r"desserts?|pudding",
}
NUMBERS = {
    word: number
    for number, word in enumerate(
        "one two three four five six seven eight nine ten eleven twelve".split(),  # noqa: SIM905
        start=1,
    )
} | {"a couple": 2, "a few": 3, "a dozen": 12, "just me": 1, "only me": 1, "on my own": 1}
ALONE = ("just me", "only me", "on my own")
EVERY_DAY = r"(?:every|each) ?(?:day|night)|all week"

# The longest match wins, and of two as long, the first.
_CUES = {
    Role.NEVER_MIND: r"never ?mind|forget (?:it|that)|ignore (?:that|me)|(?:just|only) (?:kidding|joking)",
    Role.UNDO: r"undo|revert|go back|roll ?back|(?:put|change|switch|swap|take|move) (?:it|that|them) back"
    rf"|(?:cancel|reverse|scrap|scratch) (?:that|the last (?:change|one))|(?:(?:go |put it )?back to |"
    rf"(?:preferred|liked|prefer) it (?:better )?){_WAS}|(?:undo|revert) (?:the |my |that )?(?:last )?"
    r"(?:change|swap|move|edit|step|one|thing)|(?:old|previous|original) (?:one|plan|meal) back",
    Role.REPLAN: rf"(?:re ?plan|regenerate|reshuffle|shuffle)(?: {_ALL})?|(?:re ?do|change|swap|replace|scrap"
    rf"|rework|remake) {_ALL}|start (?:again|over|afresh|from scratch)|plan (?:{_ALL} )?again"
    r"|(?:new|fresh|different|another) (?:meal )?(?:plan|week|menu)"
    rf"|(?:do|try) {_ALL} again|(?:scrap|bin|ditch) (?:all (?:of )?this|the lot)",
    Role.OPTIONS: r"alternatives?|options?|ideas?|suggest(?:ions?)?|choices|recommend(?:ations?)?|what else"
    r"|(?:what|which) (?:other|are (?:my|our|the|some)(?: other)?(?= (?:opt|alt|cho)))"
    r"|what (?:could|can|should) (?:i|we) (?:have|make|cook|do|eat)|show(?: me| us)?|list"
    r"|(?:have (?:we|you) got|is there|do (?:we|you) have|got) (?:any|some)thing",
    Role.UNLOCK: r"un ?(?:lock|pin|freeze)|(?:take|remove) the lock(?: off| from| on)?|release"
    rf"|{_NOT} (?:need|have) to be (?:locked|pinned)|unlocked",
    Role.LOCK: r"lock(?:ed)?(?: in)?|pin|freeze|keep|stick with|(?:as|how|the way) (?:it is|they are|is)"
    r"|alone"
    r"|(?:can|should|must) stay|stays|hands off",
    Role.HOME: r"un ?(?:skip|cancel)|(?:re ?)?(?:enable|instate)|restore|back(?: on| in)?"
    r"|(?:(?:be|at|eating|staying) )?(?:at )?home"
    r"|(?:eating|staying|be|are|am) in(?! (?:a|the|\w+ (?:on|for)))"
    r"|(?:be|are|am) (?:here|around)|(?:are|am|be) cooking(?! for)|do need"
    r"|will cook(?! for)|(?:party|trip|wedding|plans?|holiday|meal out) (?:is|are|was|got|has been) "
    r"(?:cancell?ed|off)"
    r"|(?:add|plan) (?:a meal|something)(?! (?:else|with|\w+er)\b)",
    Role.SKIP: r"skip(?:ping)?|cancel(?:led)?|disable|clear|blank|empty|delete|drop|remove|scrap|turn off|off"
    r"(?: the (?:plan|menu|list))?|(?:cross|leave|take) (?:off|out)|no (?:cooking|meals?|food)"
    rf"|(?:no need to|{_NOT}(?: need to| want to| have to| be| going to)?) (?:cook(?:ing)?"
    r"|plan)(?: anything)?"
    rf"|{_NOT} (?:need(?! to)(?: anything)?|bother(?: with)?)|no need for|nothing (?:needed|planned)"
    r"|not needed|night off|forget(?: about)?",
    Role.MOVE: r"move|shift|push(?: back)?|bump|postpone|reschedule|flip|forward|trade|exchange"
    r"|(?:the )?other way a?round",
    Role.SWAP: r"(?:swap(?:ping|ped)?|switch(?:ing)?|chang(?:e|ing)|replac(?:e|ing))(?: out| up)?|re ?do"
    r"|get rid of|replacement|try again|chuck(?= the)|lose(?= the)|ditch|bin|substitute|sub|re ?roll"
    r"|rethink|touch|alter|mess with",
    Role.ELSE: r"else|different|another|other|new",
    Role.LACK: r"(?:haven't|have not|hasn't)(?: got)?(?: any)?(?= \w)|(?:don't|do not) have(?: any)?"
    r"|have (?:got )?no|(?:are|am|run|ran) out of|(?:can't|couldn't) (?:find|get|buy)(?: any)?",
    Role.BAN: rf"{_NOT} (?:really )?(?:feeling|feel like|in the mood for|up for|appeal|keen|happy with"
    r"|enjoy|love)"
    r"|stop (?:putting|giving|using|adding|suggesting|serving)|never (?:give|serve|suggest|put)|yuck"
    r"|boring|gross|disgusting|no good|never again|(?:any|every)thing (?:but|except)|other than|out of"
    r"|(?:no ?one|nobody) (?:here|in (?:this|the|our) (?:house|family)) (?:likes|eats|wants|will eat)",
    Role.NOT: rf"{_NOT}|no need to|{_NOT} (?:want|need|have) (?:you )?to|rather not",
    Role.LIKE: r"(?:big )?fans? of|would rather(?: have)?|(?:all the time|more often)|more of"
    r"|(?:is|are) (?:my|our|his|her|a) favou?rites?",
    Role.FINE: r"(?:is|are|looks?|sounds?) (?:really |just )?(?:perfect|great|good|lovely|fine|brilliant)",
    Role.ALLERGY: r"allerg(?:ic|y|ies)|intoleran(?:t|ces?)|(?:out in|gets?) (?:hives|a rash)(?: from)?",
    Role.HEDGE: r"might|may|maybe|perhaps|possibly|probably|if|unless|whether|not sure|unsure|used to|ignore"
    r"|(?<=. )(?:no wait|i meant?)|too (?:quick|light|easy|simple)"
    r"|except|apart from|thinking (?:of|about)|was|were|wondering|either|less|fewer|(?:too|so) (?:much|many)",
    Role.QUESTION: r"what|why|how|when|where|who|which",
    Role.WHICH: r"next(?: week(?: 's)?)?|first|second|last|following",
    Role.PEOPLE: r"people|persons?|servings?|portions?|of us|adults|plates|serves?|feeds?|mouths|diners",
    Role.GUESTS: r"guests?|visitors?|company|(?:people|friends|family) (?:over|round|coming)",
    Role.ME: r"i|my",
    Role.WE: r"we|everyone|everybody|(?:the |my |our )?(?:kids|children|family)|all of us",
    Role.SOMEONE: r"he|she|they|someone|somebody|one of (?:us|the kids)"
    r"|(?:my|our) (?:son|daughter|wife|husband|partner|youngest|eldest)",
    Role.THE: r"the|that|those",
    Role.LINK: r"to|with|for|into|instead of|rather than|in place of|through|thru|until|till|from|on|in",
    Role.JOIN: r",|and|or|nor|but|so|then|also|because|as|since|cos|plus|as well as",
    Role.FILLER: r"(?:would|do) you mind|(?:is|would) it (?:be )?(?:possible|ok|okay) (?:to|if)|any chance"
    r"(?: of)?|if (?:you (?:can|could|don't mind)|possible|that is ok)|(?:how|what) about"
    r"|why (?:not|don't we)"
    r"|i was wondering if|after all|as well|thank you|(?:for )?(?:this|the) week|from now on|in (?:general"
    r"|future)|(?:just )?found out|turns out|good (?:morning|evening)|on second thoughts?|changed my mind"
    r"|change of plans?|to cook|in it|(?:can|could|shall) (?:we|i) (?:have|do|get)|let's (?:have|do)|go with"
    r"|(?:can|could) (?:we|you|i) (?:maybe|perhaps|possibly)|(?:maybe|perhaps)(?= something| an? )"
    r"|didn't mean (?:that|to)|my mistake|whatever you do"
    r"|(?:the )?(?:doctor|gp|nurse|dietitian) (?:says|said|confirmed)|no no|so much(?= ,|$)"
    r"|any ?more|at all|a lot|no (?:thanks|wait)|(?:that|which) (?:takes|is)|no more than|less than",
}
CUES = [
    *((role, "", re.compile(rf"(?:{cue})(?!\S)")) for role, cue in _CUES.items()),
    *(
        (role, value, re.compile(rf"(?:{cue})(?!\S)"))
        for role, table in ((Role.OUT, REASONS), (Role.QUALITY, QUALITIES), (Role.MEAL, MEALS))
        for value, cue in table.items()
    ),
]

_FILLERS = """a an any some all our his her their your of please pls plz thanks thx ta cheers too both very
really absolutely definitely strictly totally completely ever again severe severely serious seriously bad
badly highly anything something food foods meal meals dish dishes recipe recipes stuff thing things it them
these this just only even week day days us me you one ones now is are am be been being has have having had got
get getting will would should must can could shall need needs needed make making do does let's give find pick
choose put set turn take leave add try use cook cooking eat eating go going gone become became turned
decided plan planned instead actually hi hey hello ok okay oh oops sorry hmm um yes yeah well right great x xx
there see look looks bit little much around round over about under within max maximum most tops up ready done
yet 's at by still often kind sort type style cuisine based containing slot places diet note remember forgot
mention diagnosed apparently think wait super quite coming total
enough generate create whoops oopsie ugh ah argh eh nah nope yep btw fyi kindly scale increase bring brings"""
FILLERS = frozenset(_FILLERS.split())

REMOVING = ("remove", "leave out", "take out")
ASKING = frozenset({"is", "are", "does", "did", "has", "should", "was", "were", "isn't", "doesn't"})
TELLING = frozenset(
    {"is", "are", "am", "'s", "had", "has", "have", "got", "fell", "coming", "will", "was", "were", "ate"}
)
EXCHANGING = ("swap", "switch")
SHORT_FORMS = {
    "tmrw|tmr|tmw|tomoz|tomo|2moro|2morrow": "tomorrow",
    "tonite|2nite|2night": "tonight",
    "wknd": "weekend",
    "swop|swpa|sawp": "swap",
    "ppl": "people",
    "sth|smth": "something",
    "u": "you",
    "lets": "let's",
    "im": "i am",
    "ive": "i have",
    "dont": "don't",
    "doesnt": "doesn't",
    "wont": "won't",
    "cant": "can't",
    "isnt": "isn't",
    "arent": "aren't",
    "whats": "what is",
    "wanna": "want to",
    "gonna": "going to",
    "&|+": "and",
    "/": "or",
}
LONG_FORMS = {short: long for shorts, long in SHORT_FORMS.items() for short in shorts.split("|")}
OFTEN_MISSPELT = (
    *("tomorrow", "tonight", "weekend", "something", "change", "replace", "switch", "quicker", "lighter"),
    *("vegetarian", "different", "alternatives", "options", "allergic", "allergy", "intolerant", "please"),
    *("dinner", "breakfast", "minutes", "people", "servings", "instead", "restaurant", "protein", "cancel"),
)
