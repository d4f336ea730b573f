"""Words that carry little meaning, by language."""


def _sets(**languages: str) -> dict[str, frozenset[str]]:
    return {language: frozenset(words.split()) for language, words in languages.items()}


# Always dropped.
FUNCTION_WORDS = _sets(
    en="""a an the this that these those
        i me my myself we us our ours ourselves you your yours yourself yourselves he him his himself
        she her hers herself it its itself they them their theirs themselves
        what which who whom whose when where why how here there then
        am is are was were be been being have has had having do does did doing can will would should
        and but or if because as while so than such too very just also again further own now
        of at by for with about into through during to from in on""",
    fr="""le la les un une des du de au aux ce cet cette ces ceci cela ça celui celle ceux celles
        je me moi tu te toi il ils elle elles on nous vous se soi lui eux leur leurs y en
        mon ma mes ton ta tes son sa ses notre nos votre vos
        qui que quoi dont où quel quelle quels quelles lequel laquelle quand comment pourquoi
        être suis es est sommes êtes sont était étaient étant sera seront serait soit
        avoir ai as a avons avez ont avait avaient ayant eu aura aurait
        et ou mais donc car si comme parce puisque lorsque alors ainsi aussi puis très
        à dans par pour sur avec chez vers afin ne""",
    id="""yang ini itu tersebut sebuah suatu para si sang
        saya aku kami kita anda kamu ia dia mereka nya
        apa siapa mana dimana kapan mengapa bagaimana sini situ sana
        adalah ialah yaitu yakni merupakan akan telah sudah sedang dapat bisa
        dan atau serta tetapi tapi namun karena sebab jika kalau apabila bila maka agar supaya sehingga
        bahwa ketika lalu kemudian juga pun lah pula saja sangat
        di ke dari pada kepada untuk bagi dengan oleh dalam tentang terhadap sebagai secara seperti""",
)

# Common stop lists drop these too, as the STS paper's does, but an answer can turn on one of them.
CONTRASTS = _sets(
    en="""all any both each few more most other some only same once
        before after until above below up down out off over under between against""",
    fr="""tout tous toute toutes chaque plus moins peu même autre autres seulement
        avant après sous entre contre""",
    id="semua setiap lebih kurang paling lain sama hanya sebelum sesudah setelah atas bawah antara",
)

NEGATIONS = _sets(
    en="not no nor never none neither nothing nobody without",
    fr="pas non ni jamais aucun aucune rien sans",
    id="tidak tak bukan belum jangan tanpa",
)
