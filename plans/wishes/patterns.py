"""How people word their wishes."""

import re
from enum import Enum, auto

from mealplanner.vocabulary import DAYS, QUICK_MINUTES
from recipes.foods import diet_names, things_given_up


class Kind(Enum):
    BAN = auto()  # "no", "can't eat": before the food as a rule
    BAN_AFTER = auto()  # "allergy", "is off the menu"
    FREE = auto()
    EXCEPT = auto()
    LIKE = auto()
    LIKE_AFTER = auto()
    FINE = auto()
    FINE_AFTER = auto()
    VAGUE = auto()  # "less", "not too much": no rule can be made of it
    FOOD = auto()
    DISH = auto()
    DIET = auto()
    TIME = auto()
    DAY = auto()
    MEAL = auto()
    COMMA = auto()
    AND = auto()
    BUT = auto()
    COLON = auto()
    PLACE = auto()  # "for", "in": what follows is not the food being ruled out
    CLAUSE = auto()  # a subject or verb: this is no item in a list
    FILLER = auto()
    NOT_FOOD = auto()
    UNKNOWN = auto()


_NOT = r"(?:(?:do|does|did|wo|would|is|are|ai|should|must|could|has|have)n'?t|can'?t|cannot|not|never)"
_SO = r"(?:(?:really|very|too|that|so|all|at all|much|a|an|big|huge|great|also|both|just|strictly) )*"
_IS = rf"(?:is|are|'s|would be|will be) {_SO}"
_EAT = (
    r"(?:eat|eats|eating|have|has|having|like|likes|want|wants|do|touch|stand|tolerate|handle|digest|drink)"
)
_ALLERGIC = r"(?:al+erg(?:ic|ick)|intol+er[ae]nt|sensitive|anaphylactic)"
_ALLERGY = r"(?:al+erg(?:y|ys|ies|ens?)|intol+er[ae]nces?|sensitivit(?:y|ies)|anaphylaxis|aversions?)"
_REACTION = (
    r"(?:swells? up|swelling|hives|a rash|(?:throat|lips|face) (?:swells?|closes?)(?: up)?|wheez(?:es|y))"
)
_UNWELL = (
    rf"(?:{_REACTION}|(?:bad|sore|upset|poorly) (?:tummy|stomach|belly)|(?:tummy|stomach) ?aches?|bloat(?:ed"
    r"|ing|s)"
    r"|(?:gets?|is|was|been) (?:really |very )?(?:sick|ill|poorly)|throws? up|threw up|vomits?|migraines?"
    r"|eczema)"
)
_TROUBLE = r"(?:problems?|issues?|trouble|worries|objections?|restrictions?)"

# The longest match wins, and of two as long, the first.
CUES = {
    Kind.FINE: rf"(?:no|{_NOT}(?: have)?(?: an?y?)?) {_TROUBLE} (?:with|to|on|about|eating)"
    rf"|(?:{_NOT}|no longer|(?:no ?one|no-one|nobody|none of us)(?: is|'s| are)) {_SO}{_ALLERGIC}"
    rf"|{_NOT} (?:mind|hate|dislike|(?:need|have) to avoid|avoid|exclude)|no need to (?:avoid|exclude|skip)"
    rf"|(?:no|{_NOT} have(?: any)?) (?:known |food |other )?{_ALLERGY}(?: to)?"
    rf"|(?:not|aren'?t|isn'?t) (?:fussed|bothered) (?:about|by)|(?:no need|{_NOT} (?:need|have)) to buy"
    r"|haven'?t (?:had|eaten)|can (?:eat|have)|(?:fine|ok|okay|happy|good) with|eats",
    Kind.FINE_AFTER: rf"(?:{_IS})?(?:fine|ok|okay|alright|allowed|welcome|safe)"
    rf"|(?:(?:is |are )?(?:no|{_NOT} an?)) {_TROUBLE}",
    Kind.VAGUE: rf"less|fewer|(?:no|{_NOT}(?: want| eat| have)?) (?:too |so |as )?(?:much|many)"
    r"|not (?:just|only)|too (?:much|many)|(?:no|not) more than|at most|cut(?:ting)? (?:down|back)(?: on)?"
    r"|(?:go )?easy on|limit|reduce|low|nothing (?:but|except)|every (?:day|night)|once|twice",
    Kind.LIKE: rf"{_NOT} (?:live|do|go) without"
    rf"|{_NOT} (?:forget|get enough(?: of)?|say no to|skip|leave out)|more|extra|(?:lots?|plenty|loads) of"
    r"|lov(?:e|es|ing)|likes?|enjoys?|prefers?|wants?|fanc(?:y|ies)|can'?t (?:beat|go wrong with|wait for)"
    rf"|nothing beats|big on|{_NOT} (?:get |gets )?(?:tired?|bored|sick) of"
    rf"|{_NOT} (?:eat |had |have |get )?enough|no shortage of|crav(?:e|es|ing)|include|use(?: up)?|mostly"
    r"|mainly|favou?rites?|in the mood for|keen on|fans? of|(?:how|what) about|why not"
    r"|(?:can|could) we have|let'?s have|adores?",
    Kind.LIKE_AFTER: rf"{_IS}(?:nice|good|great|lovely|favou?rites?)|to use up|needs? using(?: up)?|instead"
    r"|yes",
    Kind.BAN: rf"{_NOT} {_SO}(?:{_EAT}|keen on|big on|fond of|fans? of|into|allowed(?: to (?:eat|have))?"
    r"|include|use|(?:to )?be (?:near|around|given)|go near|(?:ok|okay|good|fine|safe) with|get on with"
    rf"|care for|fancy)|{_ALLERGIC} (?:to|of)|(?:no ?one|no-one|nobody|none of us|neither of us) (?:can "
    rf"|will )?{_EAT}|no more|no longer (?:eats?|likes?)|not too|no|none|nothing|neither|zero|without|w/o"
    r"|sans|minus|avoid(?:s|ing)?|exclud(?:e|es|ing)|skip(?:ping)?|omit|ban|remove|drop|ditch|hold the"
    r"|lose the|(?:leave|leaving|cut|cutting|keep|take|rule) out|free (?:from|of)|hat(?:e|es|ing)|dislikes?"
    r"|detests?|loathes?|despises?|refuses?(?: to eat)?"
    r"|(?:sick(?: to death)?|tired|bored|fed up) (?:of|with)|(?:had )?enough of|on no account"
    r"|under no circumstances|careful (?:about|of)|beware(?: of)?|^off"
    r"|(?:stay|stays|keep|keeps|steer|steers|staying) (?:well )?(?:away from|clear of|off)"
    r"|(?:is|are|am|gone|went) off"
    rf"|{_UNWELL} (?:from|with|after(?: eating| having)?|on|(?:if|when) \w+ (?:eats?|has|have|drinks?"
    r"|touch(?:es)?))|(?:lay|laying|leave) off|scrap|forget(?: about)?|get rid of|(?:funny|fussy"
    r"|picky) (?:about|with)|bin|nix|a break from|go(?:es|ing)? without|(?:\w+'s|i'?m|we're"
    r"|they're) off(?! to\b)|(?:gave|given|giving) up|(?:stopped|quit)(?: eating)?|(?:reacts?"
    r"|reactions?)(?: badly)? to|instead of|rather than|(?:watch|look) out for|careful with|epi-? ?pen for"
    rf"|{_TROUBLE} with|unable to (?:eat|have)|{_NOT}|❌|🚫",
    Kind.BAN_AFTER: rf"{_ALLERGY}|{_ALLERGIC}"
    rf"|(?:{_IS})?(?:off(?: the (?:menu|table|list|cards)| limits)|off-limits|banned|forbidden|prohibited"
    rf"|excluded|avoided|left out|no[- ](?:go|no|good)|unsafe|dangerous|lethal|fatal)|{_IS}(?:out|off"
    rf"|{_TROUBLE}|disgusting|gross|horrible|bad)|(?:(?:is|are) )?{_NOT} (?:be )?(?:allowed|ok|okay|fine"
    r"|safe|welcome|wanted|an option|suitable|used|included|served|agree with)|(?:makes?"
    r"|made) (?:\w+ ){1,2}(?:ill|sick|unwell|poorly|itchy?|wheeze|swell up|throw up|vomit|gag)|upsets?"
    r"|gives? (?:\w+ ){1,3}(?:hives|rash)"
    rf"|(?:gives?|gave) (?:\w+ ){{1,3}}(?:heartburn|headaches?|cramps|reflux|the runs|{_UNWELL})|out"
    r"|no thanks|(?:give (?:it|them|that) )?a (?:rest|miss)|give (?:it|them) a break"
    r"|(?:=|(?:puts?|sends?|lands?) \w+ (?:in|to)) hospital|kill(?:s|ed)? (?:him|her|me|them)",
    Kind.FREE: r"free(?: from now(?: on)?)?",
    Kind.EXCEPT: r"(?:anything|everything|all)(?: else)? but|except(?: for)?|apart from|other than"
    r"|aside from|besides|bar|unless",
    Kind.AND: r"and|n|or|nor|&|/|\+|plus|as well as",
    Kind.BUT: r"but|because|as|since|so|though|although|however|while|due to|cos|otherwise|if|when",
    Kind.COMMA: r",|\(|\)|-+|–|—|especially|including|incl?|esp|such as|e\.?g\.?|i\.?e\.?",
    Kind.COLON: r":|=",
    Kind.MEAL: r"(?:breakfast|snack|dessert)s?|lunch(?:es|box|boxes)?",
    Kind.FILLER: r"w/|may contain|free[- ]range|feel free|no (?:rush|hurry|fuss|preferences?)|thank you"
    r"|at all|in it|of any (?:kind|sort)|in any form"
    r"|(?:for )?(?:this|next|the|all)(?: whole)? (?:week|month|plan|time)",
}
CUE_PATTERNS = [(kind, re.compile(pattern)) for kind, pattern in CUES.items()]
ALLERGY = re.compile(rf"{_ALLERGY}|{_ALLERGIC}|react|epi|{_REACTION}|hospital|kill")
NO_WARNING = re.compile(
    r"\b(?:bought|buy|fridge|freezer|cupboard|pantry|garden|left|leftover|spare|us(?:e|ing)|make|we have|got"
    r"|going off|some|something with)\b",
    re.IGNORECASE,
)
SOME_MEALS = re.compile(r"more|less|fewer|\w+ of|mostly|mainly|some|few|two|three|four|\d")
MEAL_WORDS = frozenset({"meal", "meals", "dinners", "dishes", "recipes", "food", "options", "days", "nights"})
BETWEEN_NO_AND_DIET = re.compile(r"an?|be|to|need|have|has|for|really|strictly|longer|any|go|going")
PLAIN_NO = re.compile(rf"no|{_NOT}(?: have)?")

_WORDS = {
    Kind.PLACE: "for in on at to from during until after before by",
    Kind.CLAUSE: "i we he she they you i'm im we're we've i'd we'd he's she's they're it's there there's is "
    "are am was were be been has have had got will would should must can could need needs who make keep "
    "guest guests visitor visitors coming staying visiting bought eat eating",
    Kind.FILLER: "a an the any some all my our his her their your of with please pls plz thanks thx ta also "
    "too either both very really absolutely definitely strictly totally completely whatsoever ever again "
    "anymore severe severely serious seriously mild bad badly deadly highly anything something everything "
    "food foods meal meals dish dishes recipe recipes dinner dinners supper product products ingredient "
    "ingredients containing contains contain made based stuff thing things kind kinds sort type types that "
    "which it them those these this just only even other else week raw cooked fresh whole trace traces etc "
    "diet us me him friendly style sure under within max maximum than up about around night nights evening "
    "evenings day days cuisine one now takes take tops everyone important note put add serve cook give "
    "longer over anywhere near drink",
    Kind.NOT_FOOD: "time cooking cheap easy simple healthy budget expensive fancy complicated fuss stress "
    "hassle leftovers repeats repeat idea way need oven microwave school work kids children family kid "
    "light heavy hearty difficult hard boring new special home birthday party holiday urgent shopping money "
    "waste long fussy picky cheers big small good variety today tonight tomorrow "
    "pricey orders reasons",
    Kind.DISH: "italian indian thai chinese mexican japanese korean greek french spanish british turkish "
    "moroccan vietnamese lebanese mediterranean caribbean american asian african ethiopian persian cajun "
    "curry curries soup soups salad salads stew stews pie pies roast roasts risotto pizza pizzas tacos "
    "burgers casserole casseroles traybake traybakes pancakes porridge sandwiches barbecue bbq burger "
    "sandwich lasagne lasagna bolognese carbonara fajitas burritos enchiladas quesadillas nachos paella "
    "biryani korma dal dahl ramen sushi omelette omelettes frittata quiche meatballs meatloaf chips fries "
    "mash wraps kebabs tagine moussaka goulash chowder hotpot fishcakes toasties waffles gratin stirfry "
    "katsu teriyaki",
}
KIND_OF_WORD = {word: kind for kind, words in _WORDS.items() for word in words.split()} | dict.fromkeys(
    (
        *("middle eastern", "stir fry", "stir fries", "one pot", "slow cooker", "fish and chips"),
        *("mac and cheese", "comfort food", "jacket potatoes", "spag bol", "pasta bake", "roast dinner"),
        *("shepherd's pie", "shepherds pie", "cottage pie", "toad in the hole"),
    ),
    Kind.DISH,
)

_NUTS, _SHELLFISH = ("peanuts", "tree_nuts"), ("crustaceans", "molluscs")
_ALLERGEN_WORDS = {
    "nut|nuts|nutty": _NUTS,
    "peanut|peanuts|groundnut|groundnuts|monkey nuts": ("peanuts",),
    "tree nut|tree nuts|treenut|treenuts": ("tree_nuts",),
    "shellfish|shell fish": _SHELLFISH,
    "seafood|sea food|from the sea": ("fish", *_SHELLFISH),
    "crustacean|crustaceans": ("crustaceans",),
    "mollusc|molluscs|mollusk|mollusks": ("molluscs",),
    "fish|fishy": ("fish",),
    "dairy|diary|milk|lactose|casein|cow's milk|cows milk|milk protein": ("milk",),
    "egg|eggs|eggy": ("eggs",),
    "gluten": ("gluten",),
    "wheat": ("wheat",),
    "soy|soya|soybean|soybeans|soya beans": ("soy",),
    "sesame|sesame seed|sesame seeds": ("sesame",),
    "celery": ("celery",),
    "mustard": ("mustard",),
    "lupin|lupins|lupine": ("lupin",),
    "sulphite|sulphites|sulfite|sulfites|sulphur dioxide": ("sulphites",),
}
ALLERGENS_OF = {word: found for words, found in _ALLERGEN_WORDS.items() for word in words.split("|")}

# Ruling these out is a diet, which also catches lard, gelatine and stock.
DIET_WITHOUT = {
    "pork": "no_pork",
    "pig": "no_pork",
    "beef": "no_beef",
    "alcohol": "no_alcohol",
    "booze": "no_alcohol",
    "meat": "pescatarian",
} | {thing: named.diets[0] for thing, named in things_given_up().items()}

# Words that the catalogue lacks, or takes more narrowly than someone ruling them out does.
AVOID_AS = {
    "red meat": "red meat",
    "spicy": "spicy",
    "spice": "spicy",
    "hot food": "spicy",
    "peppers": "bell pepper",
    "cheesy": "cheese",
}

DIETS_OF = diet_names()

_SHORT_DAYS = ("mon", "tue tues", "wed weds", "thu thur thurs", "fri", "sat", "sun")
DAYS_OF: dict[str, tuple[str, ...]] = {
    word: (day,)
    for day, short in zip(DAYS, _SHORT_DAYS, strict=True)
    for word in (day, f"{day}s", f"{day}'s", *short.split())
}
DAYS_OF |= dict.fromkeys(
    ("weekday", "weekdays", "weeknight", "weeknights", "week nights", "midweek", "school nights"), DAYS[:5]
)
DAYS_OF |= {"during the week": DAYS[:5], "weekend": DAYS[5:], "weekends": DAYS[5:]}

MINUTES_OF = {
    **dict.fromkeys(("quick", "quicker", "fast", "speedy", "busy", "short on time"), QUICK_MINUTES),
    **dict.fromkeys(("half an hour", "half hour"), 30),
    **dict.fromkeys(("an hour", "one hour"), 60),
    "an hour and a half": 90,
}
NUMBERS = {
    "ten": 10,
    "fifteen": 15,
    "twenty": 20,
    "twenty five": 25,
    "thirty": 30,
    "forty": 40,
    "forty five": 45,
}

# After a comma these end a list of bans: "no mushrooms, something with chicken".
A_REQUEST = re.compile(r"(something|ideally|preferably|how about|what about|just|only)\b", re.IGNORECASE)
