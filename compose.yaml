services:
  cloister:
    build: .
    env_file: .env
    environment:
      CLOISTER_DATA: /data
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 20s
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
