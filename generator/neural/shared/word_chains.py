"""The model-written words from which next-word problems are drawn.

A chain is four lines of words. One word from each line, in order, makes a sentence in both English and Chinese.
"""

from generator.text import Text


def _chain(*lines: str) -> tuple[tuple[Text, ...], ...]:
    """Read lines of words that are written as english/chinese."""
    chain = []
    for line in lines:
        chain.append(tuple(Text(*word.split("/")) for word in line.split()))
    return tuple(chain)


CHAINS = (
    _chain(
        "Today/今天",
        "we/我们 they/他们 students/学生 teachers/老师",
        "read/阅读 write/创作 discuss/讨论 translate/翻译",
        "poems/诗歌 novels/小说 essays/散文 plays/剧本",
    ),
    _chain(
        "Sometimes/有时",
        "cats/猫 dogs/狗 owls/猫头鹰 foxes/狐狸",
        "chase/追赶 watch/观察 catch/捕捉 find/发现",
        "mice/老鼠 insects/昆虫 frogs/青蛙 rabbits/兔子",
    ),
    _chain(
        "Tomorrow/明天",
        "farmers/农民 cooks/厨师 neighbours/邻居 friends/朋友",
        "buy/购买 sell/出售 wash/清洗 pick/采摘",
        "apples/苹果 tomatoes/番茄 grapes/葡萄 cherries/樱桃",
    ),
    _chain(
        "Nowadays/如今",
        "robots/机器人 workers/工人 engineers/工程师 companies/企业",
        "build/制造 test/测试 repair/维修 design/设计",
        "cars/汽车 trains/火车 phones/手机 ships/轮船",
    ),
)
