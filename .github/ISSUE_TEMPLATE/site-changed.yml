name: A site has changed / 网站改版了
description: A source ends with unknown-layout, or gives wrong or missing values.
body:
  - type: markdown
    attributes:
      value: |
        Siku's tests never reach the real sites, so a recording is what lets us mend this. You may write in Chinese or English.

        四库的测试不访问真实网站，修复要靠你的录制。可以用中文填写。
  - type: input
    id: command
    attributes:
      label: The command that you ran / 你运行的命令
      placeholder: siku crawl 知识图谱 --source wanfang --limit 20
    validations:
      required: true
  - type: textarea
    id: outcome
    attributes:
      label: What Siku printed, and what the site shows / 四库的输出，以及网站上实际显示的内容
    validations:
      required: true
  - type: textarea
    id: recording
    attributes:
      label: A recording / 录制
      description: |
        Run the command again with `--limit 20 --record fault`, zip the folder `fault`, and drop it here. Siku takes out the cookies, tokens and full text that it recognises. This page is public, so first search the files for your name and your institution's.

        加上 `--limit 20 --record fault` 再运行一次，把 `fault` 文件夹压缩后拖到这里。四库会去掉它能识别的 Cookie、令牌和全文。本页面是公开的，请先在文件里搜一下你的姓名和单位。
    validations:
      required: true
  - type: dropdown
    id: network
    attributes:
      label: How you reach the site / 你怎样访问该网站
      options:
        - On campus / 校园网
        - Through a VPN or WebVPN / VPN 或 WebVPN
        - From home in China / 国内校外
        - From abroad / 国外
  - type: textarea
    id: doctor
    attributes:
      label: The output of "siku doctor" / “siku doctor”的输出
      render: text
