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
    IF = auto()
    VAGUE = auto()  # "too much", "was": no wish, though it may be the reason for one
    NEVER_MIND = auto()
    QUESTION = auto()
    DAY = auto()
    WHICH = auto()  # "next", "the second"
    SHIFT = auto()  # "a day later"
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
AGAINST = (Role.BAN, Role.NOT, Role.LACK)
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
_RELATIVE = (
    r"(?:mum|mom|mother|dad|father|nan|nana|nanna|gran|granny|grandma|grandad|grandpa|sister|brother|aunt"
    r"|auntie|uncle|cousin|niece|nephew|friend|mate|neighbou?r|(?:mother |father )?in law|parent|grandparent)"
)
_HOSTS = rf"(?:my |our |a |the )?(?:\w+ 's|{_RELATIVE}s)(?: house| place)?"
_TAKEAWAY = r"(?:chinese|indian|thai|curry|pizzas?|kebabs?|fish and chips|burgers?|sushi|food)"

REASONS = {
    "eating out": r"(?:eat|eating|dining|dine|going|go) out|out (?:for|to) (?:a meal|eat)|restaurant|pub"
    r"|(?:date|night) (?:night|out)|meal out|grab (?:something|a bite|food)(?: out)?"
    rf"|going (?:out )?for (?:an? )?(?:{_TAKEAWAY}|meal)",
    "takeaway": r"take ?(?:aways?|outs?(?! (?:the|of)\b))|order(?:ing)? (?:in|out)|chippy|chip shop"
    rf"|order(?:ing)? (?:an? |some )?{_TAKEAWAY}(?: in)?"
    rf"|get(?:ting)? (?:an? (?:chinese|indian|kebab)|(?:an? )?{_TAKEAWAY} (?:in|delivered))|deliveroo"
    r"|uber eats|doordash|mc ?donald(?:s| 's)|maccies|kfc|domino(?:s| 's)|nando(?:s| 's)",
    "away": r"away|(?:on )?(?:holiday|hols|vacation)|out of town|travell?ing|camping|(?:are )?off to"
    r"|(?:are|am) visiting",
    "leftovers": r"left ?overs",
    "out": r"(?:(?:is|are) )?out(?! of)|invited|asked (?:round|over|out)|party|wedding"
    r"|(?:feeding|cooking for|treating) us|(?:eat|eating) (?:at|there|elsewhere)|wing(?:ing)? it"
    r"|taking us out|(?:will be |are )?out of the house|be gone|(?:is|'s) (?:covered|sorted|taken care of)"
    r"|fend for (?:our|them)selves|(?:have|got) (?:dinner |other )?plans|(?:work|christmas|leaving) do"
    rf"|(?:(?:eating |be )?at|(?:going|off|round|over) to|(?:going )?round) {_HOSTS}"
    r"|(?:no ?one|nobody)(?: is| 's| will be)?(?: going to be)? (?:home|in|here|around)",
}
QUALITIES = {
    "quicker": r"quick(?:er|est|ly)?|fast(?:er)?|speed(?:y|ier)|eas(?:y|ier)|simpler?|shorter|busy|hectic"
    r"|(?:too much|less|no|low|minimal) (?:faff|effort|work|hassle|fuss|prep|cooking time)"
    rf"|(?:takes? )?{_TOO} (?:long|slow|fiddly|complicated|involved|fancy|ambitious|hard)"
    r"|takes? (?:ages|forever|less time)"
    rf"|(?:short on|short of|pushed for|tight on|not enough|less|(?:have )?no|(?:{_NOT}|haven't)(?: have"
    rf"| got)?(?: much)?) time(?: to cook)?|(?:working|work|home|back|finish(?:ing)?) late|(?:{_TOO} of a"
    rf"|a) faff|late (?:shift|finish)|manic|too (?:tired|knackered|exhausted)|{_NOT} (?:be |get )?(?:home"
    r"|back|in) (?:till|until|before) (?:\d\w*(?: \d\d)?(?: pm)?|late)|less (?:fiddly|complicated|fancy"
    rf"|involved)|in a (?:rush|hurry)|{_NOT} take (?:as|so|too) long",
    "lighter": rf"light(?:er)?|health(?:y|ier)|(?:{_TOO}|less|not (?:so|as|too)) (?:heavy|rich|stodgy)"
    r"|(?:low(?:er)?(?: in)?|fewer|less|too many) cal(?:orie)?s?",
    "fewer carbs": r"(?:less|fewer|too many) carb[sy]",
    "no-cook": r"no cook",
    "cheaper": rf"cheap(?:er)?|(?:on a )?budget|(?:{_TOO}|less) (?:expensive|pricey|dear)",
    "heartier": r"heart(?:y|ier)|(?:more )?(?:filling|substantial)",
    "kid-friendly": r"(?:more )?(?:kid|child|family|toddler) friendly",
    "different cuisine": r"(?:different|another|other) cuisine",
    "different protein": r"(?:different|another|other|(?:change|swap|switch)(?: of| the)?) (?:protein|meat)",
    "vegetarian": r"meat ?free|(?:no|without) meat|veggie|veggy",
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
SHIFTS = {
    "1": r"(?:(?:to|by) )?(?:a day later|(?:back|on|along) (?:by )?(?:a|one) day|the (?:next day"
    r"|day after))",
    "-1": r"(?:(?:to|by) )?(?:a day (?:earlier|sooner)|the day before)",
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
    Role.NEVER_MIND: r"never ?mind|forget (?:it|that)|ignore (?:that|me)|kidding|joking|jk|pretending",
    Role.UNDO: r"undo|revert|go back(?: a step| one)?|roll ?back"
    r"|(?:put|change|switch|swap|take|move) (?:it|that|them) back|(?:cancel|reverse|scrap|scratch) that"
    r"|(?:cancel|reverse|scrap|scratch|ignore) (?:the|that|my) last (?:change|one)"
    rf"|(?:(?:go |put it )?back (?:to )?|(?:preferred|liked|prefer) it (?:better )?){_WAS}"
    r"|(?:undo|revert) (?:the |my |that )?(?:last )?(?:change|swap|move|edit|step|one|thing)"
    r"|(?:old|previous|original) (?:one|plan|meal) back"
    r"|(?:preferred|liked|prefer) the (?:old|previous|original|last) (?:one|plan|meal)(?: better)?"
    r"|the (?:old|previous|original|last) (?:one|plan|meal) was better|ctrl z|it was better before"
    r"|(?:wait )?(?:no )?i didn't want that"
    r"|(?:go back|revert|back) to the (?:old|previous|original|last) (?:one|plan|meal|version)",
    Role.REPLAN: rf"(?:re ?plan|regenerate|reshuffle|shuffle)(?: {_ALL})?"
    rf"|(?:re ?do|change|swap|replace|scrap|rework|remake) {_ALL}|start (?:again|over|afresh|from scratch)"
    rf"|plan (?:{_ALL} )?again"
    r"|(?:(?:a )?whole )?(?:new|fresh|different|another) (?:meal )?(?:plan|week|menu|lot|set)"
    rf"|(?:do|try) {_ALL} again|(?:scrap|bin|ditch) (?:all (?:of )?this|the lot)"
    r"|don't (?:like|want|fancy) any of (?:it|this|these|them)",
    Role.OPTIONS: r"alternatives?|options?|ideas?|suggest(?:ions?)?|choices|recommend(?:ations?)?|what else"
    r"|what is(?= the (?:quickest|easiest|fastest))"
    r"|(?:what|which) (?:other|are (?:my|our|the|some)(?: other)?(?= (?:opt|alt|cho)))"
    r"|what (?:could|can|should) (?:i|we) (?:have|make|cook|do|eat)|show(?: me| us)?|let (?:me|us) see"
    r"|inspire (?:me|us)|inspiration|list"
    r"|(?:have (?:we|you) got|is there|do (?:we|you) have|got) (?:any|some)thing",
    Role.UNLOCK: r"un ?(?:lock|pin|freeze)|(?:take|remove) the lock(?: off| from| on)?|release"
    rf"|{_NOT} (?:need|have) to be (?:locked|pinned)|unlocked",
    Role.LOCK: r"lock(?:ed)?(?: in)?|pin|freeze|keep(?:ing)?|leave(?= \w+ be(?: ,|$))|stick with"
    r"|(?:as|how|the way) (?:it is|they are|is)(?= ,|$| (?:please|pls|thanks|and|but|for|on|now)\b)|alone"
    r"|(?:can|should|must) stay|stays|hands off|a keeper|hold on ?to|hang on ?to|leave it(?= ,|$)|save"
    r"|set in stone|non negotiable|no changes? (?:to|on|for)"
    r"|(?:doesn't|does not) need (?:changing|to change)",
    Role.HOME: r"un ?(?:skip|cancel)|re ?add|(?:is|'s) free again|put (?:a meal|something) in"
    r"|(?:re ?)?(?:enable|instate)|restore|back(?: on| in)?|(?:(?:be|at|eating|staying) )?(?:at )?home"
    r"|(?:eating|staying|be|are|am) in(?! (?:a|the|\w+ (?:on|for)))|(?:be|are|am) (?:here|around)"
    r"|(?:are|am|be) cooking(?! for)|do need|will cook(?! for)"
    r"|(?:party|trip|wedding|plans?|holiday|meal out|take ?away) (?:(?:is|are|was|got"
    r"|has been) )?(?:cancell?ed|off)|(?<=not )around|(?<=n't )around|(?:switch|turn)(?= \w+ back on)"
    r"|(?:add|plan) (?:a meal|something)(?! (?:else|with|\w+er)\b)",
    Role.SKIP: r"skip(?:ping)?|cancel(?:led)?|disable|block (?:out|off)"
    r"|(?:won't be|not) eating(?= on| to[dnm]| \w+day)|clear|blank|empty|delete|drop|remove|scrap|scratch"
    r"|turn off|off(?: the (?:plan|menu|list))?(?! (?:till|until))|(?:cross|leave|take) (?:off|out)"
    r"|no (?:cooking|meals?|food)"
    rf"|(?:no need to|{_NOT}(?: need to| want to| have to| be| going to)?) (?:cook(?:ing)?"
    rf"|plan)(?: anything)?|{_NOT} (?:(?:be )?need(?:ing)?(?! to)(?: anything)?|bother(?: with)?)"
    r"|no need for|nothing (?:needed|planned)|out of the (?:plan|menu|week)"
    r"|(?:won't|don't|no) need (?:feeding|to be fed)|not (?:needed|required)"
    r"|no point (?:in )?(?:cooking|planning)|night off|forget(?: about)?",
    Role.MOVE: r"move|shift|push(?: back)?|bump|postpone|reschedule|flip|forward|trade|exchange"
    r"|(?:change|swap|switch) places|off(?= (?:till|until|to) (?:tomorrow|\w+day))"
    r"|(?:can|should|needs to) go(?= to| on)|(?:the )?other way a?round",
    Role.SWAP: r"(?:swap(?:ping|ped)?|switch(?:ing)?|chang(?:e|ing)|replac(?:e|ing))(?: out| up)?|re ?do"
    r"|get rid of|replacement|try again|chuck(?= the)|lose(?= the)|ditch|bin|substitute|sub|re ?roll"
    r"|(?:pick|choose|think|go) again(?= for| on)|rethink|touch|alter|mess with"
    r"|(?:mix|shake) (?:it |things )?up|surprise (?:me|us)|veto|nix"
    r"|(?:(?:needs?|has|have|got) to|can|must) go(?= ,|$)|needs? (?:to be )?(?:changed|swapped|replaced)",
    Role.ELSE: r"else|different|another|other|new"
    r"|(?:some|any)thing (?:a bit )?(?:nice|nicer|better|tastier|more (?:exciting|interesting|fun))",
    Role.LACK: r"(?:haven't|have not|hasn't)(?: got)?(?: any)?(?= \w)|(?:don't|do not) have(?: any)?"
    r"|have (?:got )?no|(?:are|am|run|ran) out of|(?:can't|couldn't) (?:find|get|buy)(?: any)?"
    r"|no(?= \w+(?: \w+)? (?:left|(?:in|at) the (?:shops?|house|fridge|freezer|store|supermarket)))"
    r"|(?:gone|went) (?:off|bad|mouldy)(?= ,|$| so| and)|out of (?:date|stock)|sold out|expired"
    r"|(?:forgot|forgotten) to (?:buy|get|defrost|thaw|order)|didn't (?:buy|get|defrost|thaw)",
    Role.BAN: rf"{_NOT} (?:really )?(?:feeling|feel like|in the mood for|up for|appeal|keen|happy with|enjoy"
    r"|love)|stop (?:putting|giving|using|adding|suggesting|serving)|never (?:give|serve|suggest|put)|yuck"
    r"|boring|gross|disgusting|no good|never again"
    r"|(?:(?:likes?|loves?|eats?) )?(?:any|every)thing (?:but|except)|other than|out of|thumbs down"
    r"|(?:nope|no) to|(?:prefer|like|want|need|have|has|try|trying) to (?:avoid|cut out|stop eating)"
    r"|(?:isn't|not) doing it for (?:me|us)|gags? (?:on|at)|(?:don't|never) want to see|never ever|meh|yuk"
    r"|ew+|bleh|blah|dull|grim|rubbish|awful|no way|(?:hard )?pass on|gone (?:right |completely )?off"
    rf"|{_NOT} (?:going to )?(?:work(?:ing)?(?= for| ,|$)|fly|go down well|sound (?:good|great|nice)|face)"
    r"|(?:no ?one|nobody) (?:here|in (?:this|the|our) (?:house|family)) (?:likes|eats|wants|will eat)",
    Role.NOT: rf"{_NOT}|no need to|{_NOT} (?:want|need|have) (?:you )?to|rather not",
    Role.LIKE: r"(?:big )?fans? of|would rather(?: have)?|(?:all the time|more often)|more of"
    r"|(?:asked|asking|begging) for|requested|obsessed with|mad (?:about|for|on)|crazy (?:about|for)"
    r"|(?:really|big) into|(?:is|are) (?:my|our|his|her|a) favou?rites?",
    Role.FINE: r"(?:is|are|'s|looks?|sounds?) (?:really |just )?(?:perfect|great|good|lovely|fine"
    r"|brilliant)",
    Role.ALLERGY: r"allerg(?:ic|y|ies)|react(?:s|ed|ions?)?|intoleran(?:t|ces?)"
    r"|(?:lips|face|throat|tongue) (?:swelled|swells|swollen)(?: up)?(?: after| from| with)?"
    r"|(?:(?:came |comes |breaks |broke )?out in|gets?|got) (?:hives|a rash)(?: from| after| with)?",
    Role.IF: r"if|unless|whether|depending|depends|in case",
    Role.VAGUE: r"was|were|less|fewer|(?:too|so) (?:much|many)|yesterday"
    r"|last (?:night|week|month|time|year)|already|normally|usually|nearly|almost|lately"
    r"|would (?:happily )?eat",
    Role.HEDGE: r"might|may|maybe|perhaps|possibly|probably|(?:un)?likely|doubt|hope|hoping|suppose|imagine"
    r"|wish|not sure|unsure|used to|ignore|(?<=. )(?:no wait|i meant?)|too (?:quick|light|easy|simple)"
    r"|(?:quick|light|easy|simple) enough|except|apart from|thinking (?:of|about)|wondering|either",
    # These could ask for an easier meal or for none, so the clause beside them must say which.
    Role.UNKNOWN: r"can't (?:face|be (?:bothered|arsed))(?: cooking| to cook)"
    r"|(?:at|till|until|by) \d\d?(?: \d\d)?(?: ?[ap]m|ish)?(?! (?:min|hour|people|of))",
    Role.QUESTION: r"what|why|how|when|where|who|which",
    Role.WHICH: r"next(?: week(?: 's)?)?|first|second|last|following",
    Role.PEOPLE: r"people|persons?|servings?|portions?|of us|adults|plates|serves?|feeds?|feeding|mouths"
    r"|diners|(?:in )?total|in all|(?<=\d )altogether|at the table",
    Role.GUESTS: r"guests?|visitors?|company|(?:people|friends|family) (?:over|round|coming)"
    r"|(?:having|hosting|throwing) a (?:\w+ )?party|dinner party",
    Role.ME: r"i|my",
    Role.WE: r"we|everyone|everybody|(?:the |my |our )?(?:kids|children|family)|all of us",
    Role.SOMEONE: r"he|she|they|someone|somebody|one of (?:us|the kids)"
    r"|(?:my |our |the )?(?:son|daughter|wife|husband|hubby|partner|youngest|eldest|oldest|toddler|teenager"
    rf"|little one|other half|{_RELATIVE}s?)",
    Role.THE: r"the|that|those",
    Role.LINK: r"to|with|for|into|instead of|rather than|in place of|through|thru|until|till|from|on|in",
    Role.JOIN: r",|and|or|nor|but|so|then|also|because|as|since|cos|plus|as well as",
    Role.FILLER: r"(?:would|do) you mind|(?:is|would) it (?:be )?(?:possible|ok|okay) (?:to|if)"
    r"|any chance(?: of)?|if (?:you (?:can|could|don't mind)|possible|that is ok)|(?:how|what) about"
    r"|why (?:not|don't we)|i was wondering if|after all|as well|thank you|(?:for )?(?:this|the) week"
    r"|from now on|in (?:general|future)|(?:just )?found out|turns out|good (?:morning|evening)"
    r"|on second thoughts?|changed my mind|change of plans?|to cook|in it"
    r"|(?:can|could|shall) (?:we|i) (?:have|do|get)|let's (?:have|do)|go with"
    r"|(?:can|could) (?:we|you|i) (?:maybe|perhaps|possibly)|(?:maybe|perhaps)(?= something| an? )"
    r"|didn't mean (?:that|to)|my mistake|whatever you do"
    r"|(?:the )?(?:doctor|gp|nurse|dietitian) (?:says|said|confirmed)|no(?: no)+|(?:going|moving) forward"
    r"|in (?:this|our) (?:house|family)|thanks (?:so|very) much|so much(?= ,|$)"
    r"|(?:(?:he|she) )?(?:carries|has|needs) an epi ?pen(?! for)"
    r"|(?:the )?(?:allergy )?tests? (?:results )?came back|before (?:it|they) (?:goes|go) off"
    r"|whatever (?:else )?(?:happens|changes?)|oh no|isn't it|if poss|quick (?:q|question)|looks like"
    r"|i am afraid|would it be a (?:pain|problem) to|should have (?:said|mentioned)|no matter what"
    r"|poor (?:thing|love|kid)|(?:just )?been told|forgot to (?:say|mention|tell you)|make sure"
    r"|to be honest|by the way|just so you know|heads up"
    r"|for (?:once|a change|now|a (?:while|bit)|the time being)|(?:that|it) would be (?:great|good|lovely)"
    r"|you know what|the (?:look|sound|idea) of|sort of|kind of|any ?more|at all|a lot|no (?:thanks|wait)"
    r"|(?:that|which) (?:takes|is)|no more than|less than",
}
_VALUED_CUES = {Role.OUT: REASONS, Role.QUALITY: QUALITIES, Role.MEAL: MEALS, Role.SHIFT: SHIFTS}
CUES = [
    *((role, "", re.compile(rf"(?:{cue})(?!\S)")) for role, cue in _CUES.items()),
    *(
        (role, value, re.compile(rf"(?:{cue})(?!\S)"))
        for role, table in _VALUED_CUES.items()
        for value, cue in table.items()
    ),
]

_FILLERS = """a an any some all our his her their your of please pls plz thanks thx ta cheers too both very
really absolutely definitely strictly totally completely ever again severe severely serious seriously bad
badly highly anything something food foods meal meals dish dishes recipe recipes stuff thing things it them
these this just only even week day days us me you one ones now is are am be been being has have having had
got get getting will would should must can could shall need needs needed make making do does let's give find
pick choose put set turn take leave add try use cook cooking eat eating go going gone goes went become became
turned decided plan planned instead actually hi hey hello ok okay oh oops sorry hmm um yes yeah well right
great x xx there see look looks bit little much around round over about under within max maximum most tops up
ready done yet 's at by still often kind sort type style cuisine based containing slot places diet note
remember forgot mention diagnosed apparently think wait super quite coming him tbh lol haha omg ffs asap
pleeease ty tia kinda sorta bloody damn flipping anyway defo deffo soz yup wow whole proper nice lovely hiya
heya lots loads altogether required important trying following started rather reckon guess stick chuck pop
whack enough generate create whoops oopsie ugh ah argh eh nah nope yep btw fyi kindly scale increase bring
brings"""
FILLERS = frozenset(_FILLERS.split())

REQUEST = re.compile(
    r"(?:can|could|shall|let's)(?: .*)?|please|pls|plz|you|(?:some|any)thing|needs|should|make|put"
)
KIDS = re.compile(r"(?:the |my |our )?(?:kids|children)")
ADVERB = re.compile(r"(?!hard|bare|rare|scarce|unlike|like)\w{4,}ly")
FOR_GOOD = re.compile(r".*(?:avoid|exclud|cut out|ban|can't (?:eat|have)|cannot (?:eat|have)).*")
REMOVING = ("remove", "leave out", "take out", "out of the plan", "out of the menu", "out of the week")
ASKING = frozenset({"is", "are", "does", "did", "has", "should", "was", "were", "isn't", "doesn't"})
PAST = ("had", "ate", "was", "did")
TELLING = (
    *("is", "are", "am", "'s", "that is", "was", "were", "will"),
    *("had", "has", "have", "got", "fell", "coming", "ate"),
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
    "r": "are",
    "w": "with",
    "n": "and",
    "b4": "before",
    "cuz|coz|bc|bcos|becos": "because",
    "til": "till",
    "gimme": "give me",
    "smthg|somthin|summat|sumthing": "something",
    "nite": "night",
    "eve": "evening",
    "dins|din": "dinner",
    "thx|thnx|thanx": "thanks",
    "id": "i would",
    "weve": "we have",
    "hes": "he is",
    "shes": "she is",
    "theyre": "they are",
    "its": "it is",
    "thats": "that is",
    "theres": "there is",
    "didnt": "didn't",
    "havent": "haven't",
    "hasnt": "hasn't",
    "wouldnt": "wouldn't",
    "couldnt": "couldn't",
    "dnt": "don't",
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
# Short forms that only the words around them can tell.
SHORTHAND = [
    (re.compile(pattern), meant)
    for pattern, meant in (
        (r"\bw/o(?:ut)?\b", "without"),
        (r"\bw/", "with "),
        (r"@", " at "),
        (r"\b(leave|cut) (\w+(?: \w+)?) out\b(?! of)", r"\1 out \2"),
        (r"\bspag bol\b", "bolognese"),
        (r"(?<=allergic )2\b|\b2(?= s(?:ome|m)?th)", "to"),
        (r"\b2 be?\b", "to be"),
        (r"\bcooking for (?:just )?(?:me|myself)\b(?! and)", "cooking for 1"),
        (r"\b4(?= s(?:ome|m)?th)", "for"),
        (r"(^ ?|, |\b(?:and|but|so|as|cos) )were(?! (?:we|you|they|there|the)\b)", r"\1we are"),
        (r"\bwell(?= (?:be|have|get|do|need)\b)", "we will"),
        (r"\bill(?= (?:be|have|get|do|need)\b)", "i will"),
    )
]
OFTEN_MISSPELT = (
    *("tomorrow", "tonight", "weekend", "something", "change", "replace", "switch", "quicker", "lighter"),
    *("vegetarian", "different", "alternatives", "options", "allergic", "allergy", "intolerant", "please"),
    *("dinner", "breakfast", "minutes", "people", "servings", "instead", "restaurant", "protein", "cancel"),
)
