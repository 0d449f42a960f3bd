"""The words that a move may be typed in: English, Mandarin, Cantonese, Indonesian and Tagalog."""

from collections.abc import Mapping
from typing import TypeVar

from engine import Kind, Rank

Meaning = TypeVar("Meaning")


def _by_spelling(spellings: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split(",")}


PASSES = (
    *("pass", "p", "pas", "lewat", "paso", "wala", "laktaw"),
    *("過", "过", "過牌", "过牌", "不要", "不出", "不跟", "要不起"),
    *("唔要", "唔出", "唔跟", "唔去", "冇", "冇牌", "冇得出"),
)
# Said with any move, and no part of it.
_CHATTER = (
    "i,i'll,ill,i'm,im,i'd like to,will,gonna,want to,wanna,let me,let's,please,pls,plz,thanks,my,turn,"
    "ok,okay,just,play,plays,playing,put down,lay down,drop,throw,lead,"
    "aku,saya,gue,gw,mau,dulu,aja,saja,deh,main,buang,keluarin,ako,ko,po,muna,lang,tira,itira,baba,ibaba,"
    "我,了,啦,吧,喇,囉,啰,呀,啊,先,要出,出,打"
)
CHATTER = _CHATTER.split(",")
COUNTS = _by_spelling({"pair": "two,2,dua", "triple": "three,3,tiga", "four of a kind": "four,4,empat"})

RANK_NAMES = {rank.name.lower(): str(rank).lower() for rank in Rank} | {"deuce": "2"}
_INDONESIAN_SUITS = _by_spelling(
    {"♦": "wajik,tahu", "♣": "keriting,kriting", "♥": "hati", "♠": "sekop,skop,waru"}
)
SYMBOLS = {
    **RANK_NAMES,
    **{name + ("es" if name == "six" else "s"): f"{rank}'s" for name, rank in RANK_NAMES.items()},
    **_INDONESIAN_SUITS,
    # "As" is Indonesian for an ace, but only beside one of these words. Elsewhere it is A♠.
    **{f"as {word}": f"a {suit}" for word, suit in _INDONESIAN_SUITS.items()},
    **{f"{word} as": f"{suit} a" for word, suit in _INDONESIAN_SUITS.items()},
    **_by_spelling(
        {
            "3": "三,tiga,tres,tatlo",
            "4": "四,empat,kuwatro,kwatro,kuatro,apat",
            "5": "五,lima,singko,sinko",
            "6": "六,enam,sais,anim",
            "7": "七,tujuh,siyete,syete,siete,pito",
            "8": "八,delapan,otso,walo",
            "9": "九,sembilan,nuwebe,nwebe,nuebe,siyam",
            "t": "十,sepuluh,diyes,dyes,diyis,dyis,sampu",
            "j": "勾,鉤,钩,積,积,積仔,积仔,j仔,jek,sota",
            "q": "圈,女,囡,q女,ratu,reyna",
            "k": "老k,傾,倾,raja,hari",
            "a": "尖,煙,烟,煙士,烟士,alas",
            "2": "二,老二,大老二,弟,大弟,dee,大dee,dua,poker,dos,dalawa",
            "♦": "diamond,diamonds,方塊,方块,方片,階磚,阶砖,磚塊,磚,砖,♢,diyamante,dyamante,diamante",
            "♣": "club,clubs,梅花,草花,♧,bulaklak,trebol",
            "♥": "heart,hearts,紅心,红心,紅桃,红桃,愛心,♡,❤,puso",
            "♠": "spade,spades,黑桃,葵扇,♤,espada,ispada",
            " ": "of,the,an,one,and,plus,with,over,from,to,up to,high,card,cards,dan,kartu,ang,ng,na,isang,"
            "一張,一张,一隻,一只,一個,一个,一條,一条,最大,帶,带,和,加,拖,同埋,的,嘅,到,至",
        }
    ),
}
KINDS = _by_spelling(
    {
        (Kind.SINGLE,): "single,單張,单张,單隻,單,单",
        (Kind.PAIR,): "pair,pairs,both,double,two of a kind,2 of a kind,pasang,sepasang,pares,paris,dalawang,"
        "一對,一对,對子,对子,對,对,兩張,两张,2張,2张,兩個,两个,2個,2个,兩隻,兩條,兩,两,一啤,啤,孖",
        (Kind.TRIPLE,): "triple,triples,triplet,trip,trips,trio,three of a kind,3 of a kind,tris,tatlong,"
        "三條,三条,3條,3条,三張,三张,3張,3张,三個,三个,3個,3个,三隻",
        (Kind.TWO_PAIR,): "two pair,two pairs,two-pair,2 pair,2 pairs,dua pair,dua pasang,2 pasang,"
        "dalawang pares,兩對,两对,兩啤,两啤",
        (Kind.QUAD, Kind.FOUR_OF_A_KIND): "quad,quads,四張,四张,4張,4张,四個,四个,四隻",
        (Kind.STRAIGHT,): "straight,run,seri,urut,istreyt,sunod-sunod,順子,顺子,順,顺,蛇",
        (Kind.FLUSH,): "flush,同花,花",
        (Kind.FULL_HOUSE,): "full house,full-house,fullhouse,full,boat,fh,"
        "葫蘆,葫芦,夫佬,夫勞,夫劳,富佬,俘佬,俘虜,俘虏,三帶二,三带二",
        (Kind.FOUR_OF_A_KIND, Kind.QUAD): "four of a kind,4 of a kind,piting,kuwadra,kwadra,quadra,quadro,"
        "鐵支,铁支,四條,四条,4條,4条,金剛,金刚",
        (Kind.STRAIGHT_FLUSH,): "straight flush,straight-flush,同花順,同花顺,同花蛇",
        (Kind.FOUR_OF_A_KIND, Kind.STRAIGHT_FLUSH): "bomb,bom,bomba,炸彈,炸弹",
    }
)
