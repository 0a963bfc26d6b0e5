# The themes of semantic-network problems. Model-written.
# Each is an organisation's register of its equipment, so that any value may be a default and common knowledge is no help.
# Every slot must make sense for every class, with any of its values. Short names keep the figure within the page.
slots:
  colour: {zh: 标签颜色, values: {red: 红色, blue: 蓝色, green: 绿色, white: 白色, black: 黑色, yellow: 黄色, orange: 橙色}}
  keeper: {zh: 负责人, values: {Zhang: 张工, Wang: 王工, Li: 李工, Zhao: 赵工, Chen: 陈工, Liu: 刘工, Zhou: 周工}}
  base: {zh: 所在基地, values: {Wuhan: 武汉, Nanjing: 南京, Qingdao: 青岛, Dalian: 大连, Ningbo: 宁波, Xiamen: 厦门, Tianjin: 天津}}
  serviced: {zh: 检修周期, values: {daily: 每天, weekly: 每周, monthly: 每月, quarterly: 每季度, yearly: 每年}}

# A theme has a root, two classes with two subclasses each, a second line of two classes, and four instances.
# An instance's name says what it is, and nothing of its class.
themes:
  - story: {en: A company keeps a register of its robots., zh: 某公司对它的机器人分类登记。}
    root: {Robot: 机器人}
    under:
      - {Service robot: 服务机器人, Cleaner: 清洁机器人, Guide: 导览机器人}
      - {Factory robot: 工业机器人, Welder: 焊接机器人, Painter: 喷涂机器人}
    second: {Rented equipment: 租用设备, Insured equipment: 投保设备}
    instances: {R1: 甲机, R2: 乙机, R3: 丙机, R4: 丁机}
  - story: {en: A transport company keeps a register of its vehicles., zh: 某运输公司对它的车辆分类登记。}
    root: {Vehicle: 车辆}
    under:
      - {Bus: 客车, Coach: 大巴, Minibus: 中巴}
      - {Truck: 货车, Tanker: 罐车, Tipper: 自卸车}
    second: {Rented equipment: 租用设备, Insured equipment: 投保设备}
    instances: {V1: 甲车, V2: 乙车, V3: 丙车, V4: 丁车}
  - story: {en: A company keeps a register of its drones., zh: 某公司对它的无人机分类登记。}
    root: {Drone: 无人机}
    under:
      - {Farm drone: 农用无人机, Sprayer: 植保无人机, Seeder: 播种无人机}
      - {City drone: 城市无人机, Courier: 配送无人机, Patroller: 巡检无人机}
    second: {Prototype: 试验样机, Research equipment: 科研设备}
    instances: {D1: 甲机, D2: 乙机, D3: 丙机, D4: 丁机}
  - story: {en: A shipping company keeps a register of its boats., zh: 某航运公司对它的船舶分类登记。}
    root: {Boat: 船舶}
    under:
      - {Workboat: 工程船, Crane barge: 起重船, Dredger: 挖泥船}
      - {Passenger boat: 客船, Ferry: 渡船, Tour boat: 游览船}
    second: {Rented equipment: 租用设备, Insured equipment: 投保设备}
    instances: {B1: 甲船, B2: 乙船, B3: 丙船, B4: 丁船}
